//! These tests check what autocomplete suggests while a user types an option.

use super::{
    standin::{Discord, IRIS, SAM},
    table,
};

#[test]
fn ones_own_recent_rolls_come_first() {
    let discord = table();
    for check in ["2d6+1", "locate L4 N1"] {
        discord.run(SAM, &format!("/roll {check}"));
    }
    let values = |caller| {
        Vec::from_iter(
            discord
                .complete(caller, "/roll check:")
                .into_iter()
                .map(|it| it.1),
        )
    };
    assert_eq!(values(SAM)[..2], ["locate L4 N1", "2d6+1"]);
    assert!(!values(IRIS).contains(&"2d6+1".to_owned()));
}

#[test]
fn the_sixtieth_npc_is_found() {
    let discord = Discord::start();
    for number in 1..60 {
        discord
            .run(SAM, &format!("/npc create name:Goon {number}"))
            .shows("joins the cast");
    }
    discord
        .run(SAM, "/npc create name:Wilmer")
        .shows("joins the cast");
    assert_eq!(discord.complete(SAM, "/npc edit npc:").len(), 25);
    assert_eq!(discord.complete(SAM, "/npc edit npc:wil")[0].1, "Wilmer");
}

#[test]
fn nobody_is_offered_themselves_or_the_dead_as_a_target() {
    let discord = table();
    discord.run(SAM, "/story setup victim:Quill").shows("Quill");
    for line in [
        "/take-ip from:",
        "/give-ip to:",
        "/attack target:",
        "/fight target:",
    ] {
        assert_eq!(
            discord.complete(SAM, line),
            [("Iris".to_owned(), "Iris".to_owned())],
            "{line}"
        );
    }
}

#[test]
fn a_submitted_label_counts_as_its_value_even_when_its_odds_are_stale() {
    let discord = table();
    let (label, _) = discord.complete(SAM, "/roll check:locate L3 N2").remove(0);
    assert_eq!(label, "Locate L3 N2 · 3 dice · 74%");
    discord.run(SAM, "/adjust Sam what:locate set:5");
    discord
        .run(SAM, &format!("/roll {label}"))
        .announces("Locate L3 N2");
    discord
        .run(SAM, "/roll d6 # left · right")
        .announces("left · right");
}
