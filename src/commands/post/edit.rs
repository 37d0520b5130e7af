//! This module handles the entries in Discord's Apps menu that edit a post, delete it, and say who
//! wrote it.

use crate::{
    campaign::{
        history::{Beat, Markdown},
        post::StoredPost,
    },
    card::{Posting, markdown},
    commands::table::form,
    handler::{declare::AppsMenu, prelude::*},
    ids::{InteractionId, MessageId},
    parse::value::Upload,
    views::table::post::NARRATOR,
};

const ON_A_POST: CommandKind = CommandKind::PLAYER.unlisted().needing(Needs::Post);

fn post<'a>(ctx: &Context<'a>) -> Result<&'a StoredPost> {
    let Some(post) = &ctx.env.archive.post else {
        refuse!(
            "That message is not a post in this campaign. Use this on something said with `/say`, or added to the story."
        );
    };
    Ok(post)
}

command! {
    /// Change the words of your post. Its rolls stay as they fell
    Edit("post-edit", ON_A_POST.in_menu(AppsMenu::Message("Edit post"))) => edit {
        message: MessageId,
        /// The new text. Its rolls stay as they fell
        text: Option<Prose>,
    }
}

fn edit(ctx: &mut Context, Edit { message, text }: Edit) -> Result {
    let stored = post(ctx)?;
    if !stored.entry.mine {
        refuse!(
            "Only its author can edit a post. `Who wrote this` in the same menu says who that is."
        );
    } else if stored.post.is_ordinary() {
        refuse!(
            "That is your own message, so edit it as you would any other. If the story keeps the old words, choose `Add to the story` again."
        );
    } else if text.is_some() {
        return reword(ctx, stored, text);
    }
    let text = stored
        .entry
        .words
        .as_ref()
        .map(|it| Prose::clipped(&markdown::as_typed(&it.to_line())));
    form::show(
        ctx,
        "Edit post",
        Edit { message, text }.into(),
        &["text"],
        false,
    )
}

command! {
    /// Delete your post, or as a GM anyone's. Its rolls stay
    Delete("post-delete", ON_A_POST.in_menu(AppsMenu::Message("Delete post"))) => delete {
        message: MessageId,
    }
}

fn delete(ctx: &mut Context, _: Delete) -> Result {
    let stored = post(ctx)?;
    if !stored.entry.mine && !ctx.viewer().is_gm() {
        refuse!(
            "Only its author or a GM can delete a post. `Who wrote this` in the same menu says who the author is."
        );
    }
    reword(ctx, stored, None)
}

fn reword(
    ctx: &mut Context,
    StoredPost {
        entry,
        post,
        messages,
    }: &StoredPost,
    text: Option<Prose>,
) -> Result {
    ctx.store_action = Some(StoreAction::Reword(
        entry.interaction,
        text.as_ref().map(Markdown::of),
        None,
    ));
    if post.is_ordinary() {
        return ctx.answer(
            Reply::to(ctx.audience())
                .line("That is out of the story. The message itself stays in the channel."),
        );
    }
    let replaces = Some((entry.interaction, messages.clone()));
    let mut reply = views::table::post::show(
        Posting {
            post: post.clone(),
            text,
            replaces,
            ..Posting::default()
        },
        Beat::Narration,
    );
    reply.show(post.small_print.read());
    ctx.answer(reply)
}

command! {
    /// See who wrote a post, and which dice were rolled for it
    Author("post-author", ON_A_POST.reads().in_menu(AppsMenu::Message("Who wrote this"))) => author {
        message: MessageId,
    }
}

fn author(ctx: &mut Context, _: Author) -> Result {
    ctx.answer(views::table::post::author(ctx.audience(), post(ctx)?))
}

command! {
    /// Edit or delete a post by the buttons that posts had before version 0.4
    Rewrite("say-again", CommandKind::PLAYER.unlisted()) => rewrite {
        post: InteractionId,
        who: CharacterId,
        /// The new text. Its rolls stay as they fell
        text: Option<Prose>,
        rolls: Option<Upload>,
    }
}

fn rewrite(ctx: &mut Context, options: Rewrite) -> Result {
    ctx.store_action = Some(StoreAction::Reword(
        options.post,
        options.text.as_ref().map(Markdown::of),
        None,
    ));
    if options.text.is_none() && options.rolls.is_none() {
        return ctx.answer(views::table::post::deleted(ctx.audience()));
    }
    let speaker = ctx.get(options.who).map_or(NARRATOR, |it| it.name.as_str());
    let rolls = options.rolls.as_ref().map(|it| Markdown(it.0.clone()));
    let mut reply =
        views::table::post::rewritten_card(speaker, options.text.as_ref(), rolls.as_slice());
    if options.text.is_some() {
        let delete = Button::new(
            "Delete",
            Rewrite {
                text: None,
                ..options.clone()
            },
        );
        reply.offer_all(
            [form::button("Edit", options, &["text"]), delete]
                .map(|it| it.only_for(ctx.caller.user)),
        );
    }
    ctx.answer(reply)
}
