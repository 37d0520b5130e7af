//! These tests cover the pictures and exports that the bot sends, and the attachments that it
//! downloads.

use super::{
    standin::{Discord, Fault, Route, SAM},
    table,
};

#[test]
fn the_map_and_the_stats_are_pictures_with_alt_text() {
    let discord = table();
    discord
        .run(SAM, "/relate Sam to:Iris how:brother")
        .announces("Iris");
    discord.run(SAM, "/roll locate L3 N2").announces("Locate");
    for (line, described) in [("/map", "Iris"), ("/stats", "6")] {
        let answer = discord.run(SAM, line);
        assert!(answer.file(".png").starts_with(b"\x89PNG\r\n\x1a\n"));
        let message = answer
            .messages()
            .into_iter()
            .find(|it| !it.files.is_empty())
            .unwrap();
        let listed = &message.body["attachments"][0];
        assert_eq!(listed["filename"], message.files[0].name);
        assert!(
            listed["description"].as_str().unwrap().contains(described),
            "{listed}"
        );
    }
}

#[test]
fn a_campaign_is_exported_in_private_and_imported_from_an_attachment() {
    let discord = table();
    discord.run(SAM, "/stress points:4").announces("Stress 4");
    let export = discord.run(SAM.admin(), "/campaign export");
    assert!(export.private());
    let file = discord.upload(export.file(".json"));
    let elsewhere = SAM.admin().in_server(70);
    discord
        .run(elsewhere, &format!("/campaign import file:{file}"))
        .shows("Imported");
    discord.run(elsewhere, "/sheet").shows("Stress 4");

    discord.run(SAM, "/stress").announces("Stress 5");
    let question = discord.run(SAM.admin(), &format!("/campaign import file:{file}"));
    discord
        .press(SAM.admin(), &question.button("Import over it"))
        .shows("Imported");
    discord.run(SAM, "/sheet").shows("Stress 4");
}

#[test]
fn an_oversized_attachment_is_refused_without_being_fetched() {
    let discord = Discord::start();
    let file = discord.upload(vec![b' '; (60 << 20) + 1]);
    assert!(
        discord
            .run(SAM.admin(), &format!("/campaign import file:{file}"))
            .shows("60 MiB")
            .private()
    );
    assert!(discord.statuses(Route::Download).is_empty());
}

#[test]
fn an_error_page_is_not_taken_for_the_attachment() {
    let discord = table();
    let file = discord.upload(discord.run(SAM, "/character export").file(".json"));
    let import = format!("/character import file:{file} name:Miles");
    discord.fail(Route::Download, [Fault::ServerError]);
    assert!(discord.run(SAM, &import).shows("upload it again").private());
    discord.run(SAM, &import).shows("Imported").shows("Miles");
}
