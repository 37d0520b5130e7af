//! These tests cover daily life in the detective game: the clock, vices, money and cars.

use crate::terminal::Terminal;

const PRECINCT: &str = "
    :as gm
    /campaign start
    /npc create name:Dolores address:12 Pier Street
    :as vera
    /character create name:Vera shift:night
    :as sam
    /character create name:Sam skills:health 3, drive 3";

transcripts! {
    a_month_looks_after_itself: PRECINCT, "
        :as gm
        /injure Dolores points:3
        /time advance to:Friday 6 pm
        /time advance by:61h
        /time advance to:1 February
        /money show as:Sam
        /time advance by:-1h
        /time advance by:2 years
        /time advance to:1950-01-01
        /time set when:4 March 1951 9pm";

    under_manual_upkeep_only_what_is_logged_counts: PRECINCT, "
        :as gm
        /campaign set upkeep value:manual
        /time advance to:10:00
        :as sam
        /time show
        /eat diner breakfast drink:false
        /drink coffee large:true
        /eat
        :as gm
        /time advance by:1h30
        /time advance by:1 week
        /sheet Sam";

    vices_relieve_stress_and_take_hold: PRECINCT, "
        /stress points:3
        /drink beer
        /use beer count:2
        /use Murad count:2
        :dice 6 6 1 6 1 1
        /use cocaine count:3
        /kick-habit beer
        /kick-habit cocaine
        :as gm
        /time advance to:13:00
        /sheet Sam
        :dice 6 6 1 6 6 1 6 6 1 6 6 6
        /time advance by:4 weeks
        :as vera
        /use Kent
        :as gm
        :dice 6 6 6 6
        /time advance by:150 days";

    money_is_counted_to_the_cent: PRECINCT, "
        /money earn $1,200.50 note:a reward
        /money spend 2000
        /money spend -5
        /money give Vera amount:25c
        /buy suits count:2
        /buy Ford
        /buy yacht
        :as gm
        /campaign set price yacht value:900
        /campaign set rent value:60
        /campaign set strict value:on
        :as sam
        /buy yacht
        /money earn 5
        /gear check-out revolver
        /gear show
        /gear return rev
        /gear drop suit";

    a_car_needs_fuel_and_a_radio_to_reach_dispatch: PRECINCT, "
        /car trip blocks:28 miles:128
        /car trip miles:105
        /car refuel
        /car ticket
        /dispatch Dolores via:own radio
        /buy car radio
        /dispatch Dolores via:own radio
        /dispatch the Blue Room
        :as gm
        /address The Blue Room address:5th and Main
        :as sam
        /dispatch blue room
        /character edit private-investigator:true
        /dispatch Dolores
        /gear check-out handcuffs";
}

#[test]
fn a_year_for_twenty_characters_fits_one_message() {
    let mut game = Terminal::after("");
    for number in 1..=20 {
        game.run(&format!("/character create name:{} {number}\n/use beer\n/use Kent count:2\n/use coffee\n/use cocaine", "Long Name ".repeat(7)));
    }
    let digest = game.run("/time advance by:1 year");
    assert_eq!(digest.matches("Addicted to").count(), 20);
    assert!(
        digest.encode_utf16().count() + 21 * "****".len() <= 4096,
        "{digest}"
    );
}

checks! {
    a_new_detective_is_shown_their_car_and_the_prices: "
        /car show as:Sam => Sam's Used pre-war sedan & 18.0 of 18 gallons, good for 234 miles
        /money prices => diner lunch · $0.55";
}
