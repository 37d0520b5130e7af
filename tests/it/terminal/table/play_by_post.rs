//! These tests play by post: addressed posts, whispers, several scenes at once, recaps, and moving
//! the writing to another server.

use crate::terminal::{TABLE, Terminal};

checks! {
    an_addressed_post_is_owed_in_its_own_place_until_it_is_answered: "
        /campaign set nudge value:1d
        /campaign set deadline value:2d
        /say Well? to:everyone => To Vera and Sam & @sam & @vera
        :as sam
        /noir => waits for a post & [Write a post]
        :channel table/pier
        /say Somewhere else.
        :channel table
        :as vera
        /say Here I am.
        :wait 25h => A nudge: Sam & @sam & no @vera
        :wait 3d => no Time is up
        :as sam
        /say At last. to:Lefty => @gm
        /waiting => Lefty · a post & no Sam · a post
        :as gm
        /say Lefty spits.
        /waiting => no a post";
    someone_who_is_away_is_not_nudged_until_they_act: "
        /campaign set nudge value:1d
        /say Well? to:Sam
        :as sam
        /orders away:5 days => Sam's player is away
        :as vera
        /say Sam? to:Sam => Sam's player is away
        /waiting => expects to be back in 5 days
        :wait 25h => no @sam
        :as sam
        /say I am back.
        :as vera
        /say So? to:Sam => no away
        :wait 25h => @sam";
    a_whisper_is_for_its_author_its_addressee_and_gms: "
        :as max
        /character create name:Max
        :as sam
        /say The zebra knows. secret:true => Refused & [Mend it]
        :press Mend it
        :fill to:Vera => (only you) & A whisper for Vera & @vera
        :as max
        :press Read it => Refused & no zebra
        /recap since:everything => no zebra & no whispers to
        /recap since:story => no zebra
        :as vera
        :press Read it => zebra & Sam whispers to Vera
        /recap since:everything => zebra
        :as gm
        /recap => zebra
        :as sam
        /privacy delete
        :press Delete
        :as vera
        /recap since:everything => no zebra";
    a_gm_speaks_as_a_walk_on_part_and_is_asked_about_a_near_miss: "
        /say We're closed. as:the barman => the barman: We're closed.
        /npc list => no barman
        /say Hello. as:Lefy => Refused & Did you mean Lefty & [Mend it]
        /say Hello. as:\"Lefy\" => Lefy: Hello.
        :as sam
        /say Hello. as:the barman => Refused";
    a_roll_in_a_post_is_a_few_words_and_a_decision_gets_its_own_card: "
        :as vera
        :dice 2
        /say She sniffs [[nose]] and frowns. => She sniffs 🎲 nose: Success and frowns. & no [
        /give-ip Sam
        :as sam
        :dice 6
        /say He tries [[nose]] => nose: Failure & [Force the Issue]
        /say Or [[nonsense]] => Refused & [Mend it]";
    a_request_for_consent_explains_its_answers_and_is_nudged: "
        /campaign set nudge value:1d
        /campaign set consent value:ask
        :as vera
        /say She leans in. [[seduction vs Sam]] => Resist: the dice decide & [Yield]
        :wait 25h => A nudge: Sam & @sam
        :as sam
        :press Yield
        /waiting => no Resist";
    the_apps_menu_edits_deletes_and_adds: "
        :as sam
        /say Good evning.
        :write He shuts the door.
        :apps Edit post => Refused & not a post
        :apps Add to the story => as Sam's post
        :as vera
        :apps Delete post on:evning => Refused
        :apps Sheet on:sam => Strike 3
        :as sam
        :apps Edit post on:evning => Good evning.
        :fill text:Good evening.
        :as gm
        /recap since:everything => Good evening & shuts the door & no evning
        :apps Delete post on:evening
        /recap since:everything => no evening";
    a_recorded_message_answers_what_is_owed_and_follows_edits: "
        :as sam
        :write Before.
        /campaign channel record:true => Refused
        :as gm
        /campaign channel record:true => Ordinary messages count
        /say Well? to:Sam
        :as sam
        :write // one moment
        /waiting => Sam · a post
        :write I was at the pictures.
        /waiting => no a post
        :edit I was at the fights.
        :write A slip.
        :delete
        :as vera
        /recap since:everything => the fights & no pictures & no slip & no moment & no Before
        :as sam
        /privacy delete
        :press Delete
        :as gm
        /recap since:everything => no fights
        /campaign channel record:false
        :write Off the record.
        /recap since:everything => no Off the record";
    each_scene_has_its_own_gifts_violence_and_minor_wounds: "
        :channel table/monday
        /scene start title:Monday cast:Sam, Lefty violence:2 => Side scene 1
        :channel table/tuesday
        /scene start title:Tuesday cast:Sam, Vera => Side scene 2
        :channel table/monday
        /wound Sam severity:minor
        :as sam
        /give-ip Lefty
        /sheet => Minor Wound
        /give-ip Vera => Refused
        :channel table
        /give-ip Vera => Refused & several scenes
        :channel table/tuesday
        /sheet => no Minor Wound
        /scene show => Violence Level 0
        /give-ip Vera
        :as gm
        /wound Sam severity:minor => no Major
        /scene end => Scrapes and bruises
        :channel table/monday
        /sheet Sam => Minor Wound
        /scene end
        /sheet Sam => no Minor Wound";
    a_recap_remembers_each_place: "
        :as sam
        /say Hello.
        :as gm
        :channel table/club
        /say The club is on fire.
        :channel table/pier
        /say Fog.
        :as sam
        /say I light up.
        /recap => on fire & no Fog
        /recap => missed nothing
        /recap since:everything => on fire & Fog";
}

#[test]
fn a_newcomers_recap_is_a_few_lines_for_each_scene() {
    let mut game = Terminal::after(TABLE);
    for scene in ["Monday", "Tuesday"] {
        game.run(&format!(
            ":channel table/{scene}\n/scene start title:{scene}"
        ));
        (0..30).for_each(|at| drop(game.run(&format!("/say {scene} line {at}."))));
    }
    let recap = game.run(":as newcomer\n/recap");
    assert_eq!(
        recap.lines().filter(|it| it.starts_with('•')).count(),
        6,
        "{recap}"
    );
    assert!(recap.contains("Monday line 29") && recap.contains("Tuesday line 0"));
}

#[test]
fn a_story_in_three_threads_runs_to_its_epilogues_and_moves_to_another_server() {
    let mut game = Terminal::after(":as gm admin\n/campaign start");
    game.check(
        "/campaign gm user:gm remove:true
        /noir
        :press Make a story => now plays the story game
        /campaign start
        /story setup where:Bay City macguffin:a ledger
        /story cast names:Ruth (Innocent), Vera (Femme Fatale), Otto (Creep), Lenny (Kid)
        :as ruth
        /story claim Ruth
        :as vera
        /story claim Vera
        :as gm
        /story act
        :channel table/monday
        /scene start title:Monday cast:Ruth, Otto => Side scene 1
        /say Sit down. as:Otto to:Ruth
        :channel table/tuesday
        /scene start title:Tuesday cast:Ruth, Vera
        :as ruth
        /say Tuesday was worse.
        /plot flashback Armistice Day
        /plot return
        /say The okapi is under the stairs. to:Vera secret:true
        :as late
        /noir
        :press Ask to play Lenny => @gm
        :press GM: hand => Refused
        :as gm
        :press GM: hand
        :as late
        /noir
        :press Ask to enter
        :as gm
        :press GM: bring => Lenny
        :channel table/cellar private
        /scene start title:The cellar cast:Vera
        :as vera
        /say I burn the zebra.
        :as gm
        :channel table
        /noir
        :press On to Act I
        /story act act:Conclusion => @ruth & @late
        :as ruth
        /noir
        :press Write my epilogue
        :fill text:She took the train.
        /noir => no epilogue
        :as gm",
    );
    let chronicle = |game: &mut Terminal, options| {
        String::from_utf8(game.saved_by(&format!("/campaign chronicle {options}"))).unwrap()
    };
    let before = ["", "secrets:true"].map(|it| chronicle(&mut game, it));
    assert!(
        before[0].contains("returns to the present")
            && before[0].contains("took the train")
            && !before[0].contains("okapi")
            && !before[0].contains("zebra")
    );
    assert!(before[1].contains("okapi") && before[1].contains("zebra"));

    let file = game.saved_by("/campaign export");
    // The users keep their numbers here, as they do on Discord, and the channels are new.
    game.run(":channel elsewhere\n/campaign start here:true");
    std::fs::write(game.folder.path().join("moved.json"), file).unwrap();
    game.check(
        "/campaign import moved.json
        :as late
        /recap since:everything => Tuesday was worse & no okapi & no zebra & no #table
        :as ruth
        /recap since:everything => okapi & no zebra
        :as vera
        /recap since:everything => okapi & zebra
        :as gm
        /waiting => no #table",
    );
    assert_eq!(
        ["", "secrets:true"].map(|it| chronicle(&mut game, it)),
        before
    );
    game.check(":as vera\n/privacy delete\n:press Delete\n:as gm\n/recap since:everything => no zebra & Tuesday was worse");
}

#[test]
fn an_export_past_the_upload_limit_is_compressed_and_imports_either_way() {
    let mut game = Terminal::after(TABLE);
    game.run("/say The first line.");
    let mut file: serde_json::Value =
        serde_json::from_slice(&game.saved_by("/campaign export")).unwrap();
    let steps = file["history"]["steps"].as_array_mut().unwrap();
    let mut long = steps[0].clone();
    long["words"] = "It rained. ".repeat(350).into();
    steps.extend(vec![long; 3000]);
    std::fs::write(game.folder.path().join("long.json"), file.to_string()).unwrap();
    game.run("/campaign import long.json\n:press Import over");
    let packed = game.saved_by("/campaign export");
    assert!(packed.starts_with(&[0x1f, 0x8b]) && packed.len() < 10 << 20);
    let mut moved = Terminal::after(":as gm admin");
    std::fs::write(
        moved.folder.path().join("cut.json.gz"),
        &packed[..packed.len() / 2],
    )
    .unwrap();
    std::fs::write(moved.folder.path().join("long.json.gz"), packed).unwrap();
    moved.check(
        "/campaign import cut.json.gz => Refused & cut short\n/campaign import long.json.gz",
    );
    assert!(
        String::from_utf8(moved.saved_by("/campaign chronicle"))
            .unwrap()
            .contains("The first line.")
    );
}
