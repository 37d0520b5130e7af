//! Discord's interactions as the engine's requests.

use std::time::Duration;

use serenity::all::{
    ActionRowComponent, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners, ChannelType,
    CommandDataOption, CommandDataOptionValue, CommandInteraction, ComponentInteraction,
    ComponentInteractionDataKind, GuildId, Member, ModalInteraction, PartialChannel, User,
};

use crate::{
    campaign::invocation::Invocation,
    engine::{Input, Request},
    exchange::{self, BadFile},
    ids::{ChannelId, Home, InteractionId, ServerId, UserId},
    table::{Caller, Refusal},
};

const DOWNLOAD_TIME: Duration = Duration::from_secs(30);

pub fn bot_is_present(owners: &AuthorizingIntegrationOwners) -> bool {
    owners.0.is_empty()
        || owners.0.iter().any(|owner| matches!(owner, AuthorizingIntegrationOwner::GuildInstall(_)))
}

/// The server, if the bot is in it. Where only the user has the app, they play from their own campaign.
fn server(guild: Option<GuildId>, owners: &AuthorizingIntegrationOwners) -> Option<GuildId> {
    guild.filter(|_| bot_is_present(owners))
}

fn caller(
    user: &User,
    member: Option<&Member>,
    guild: Option<GuildId>,
    channel: serenity::all::ChannelId,
    details: Option<&PartialChannel>,
) -> Caller {
    let user = UserId(user.id.get());
    let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
    // An ordinary channel's parent is its category.
    let thread = details.filter(|it| {
        matches!(it.kind, ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread)
    });
    Caller {
        user,
        home: guild.map_or(Home::Direct(user), |guild| Home::Server(ServerId(guild.get()))),
        channel: ChannelId(channel.get()),
        parent: thread.and_then(|thread| thread.parent_id).map(|parent| ChannelId(parent.get())),
        manages_server: permissions.administrator() || permissions.manage_guild(),
        manages_channels: permissions.administrator() || permissions.manage_channels(),
        now: crate::engine::unix_time(),
    }
}

pub fn invocation(interaction: &CommandInteraction) -> Invocation {
    fn gather(invocation: &mut Invocation, options: &[CommandDataOption]) {
        for option in options {
            let value = match &option.value {
                CommandDataOptionValue::SubCommand(options)
                | CommandDataOptionValue::SubCommandGroup(options) => {
                    invocation.command = format!("{} {}", invocation.command, option.name);
                    gather(invocation, options);
                    continue;
                }
                CommandDataOptionValue::String(text)
                | CommandDataOptionValue::Autocomplete { value: text, .. } => text.clone(),
                CommandDataOptionValue::Integer(number) => number.to_string(),
                CommandDataOptionValue::Number(number) => number.to_string(),
                CommandDataOptionValue::Boolean(flag) => flag.to_string(),
                CommandDataOptionValue::User(user) => user.to_string(),
                _ => continue,
            };
            invocation.args.insert(option.name.clone(), value);
        }
    }
    let mut invocation = Invocation { command: interaction.data.name.clone(), ..Invocation::default() };
    gather(&mut invocation, &interaction.data.options);
    invocation
}

pub fn command_caller(it: &CommandInteraction) -> Caller {
    caller(
        &it.user,
        it.member.as_deref(),
        server(it.guild_id, &it.authorizing_integration_owners),
        it.channel_id,
        it.channel.as_ref(),
    )
}

/// An attached file is fetched at once, since its address expires, and outside any transaction.
pub async fn command(it: &CommandInteraction) -> Result<Request, Refusal> {
    let mut invocation = invocation(it);
    if let Some(attachment) = it.data.resolved.attachments.values().next() {
        exchange::check_size(attachment.size as usize)?;
        let downloaded =
            tokio::time::timeout(DOWNLOAD_TIME, attachment.download()).await.ok().and_then(Result::ok);
        // serenity does not look at the status, so an error page would pass for the file.
        let bytes = downloaded
            .filter(|bytes| bytes.len() == attachment.size as usize)
            .ok_or_else(|| BadFile("it could not be fetched from Discord, so upload it again".to_owned()))?;
        invocation.args.insert("file".to_owned(), exchange::decode(&bytes)?);
    }
    Ok(Request::new(InteractionId(it.id.get()), command_caller(it), Input::Command(invocation)))
}

/// serenity does not say who installed the app for a form. Only commands that work anywhere are used
/// where the bot is not a member, and none of those opens one.
pub fn form(it: &ModalInteraction) -> Request {
    let caller = caller(&it.user, it.member.as_ref(), it.guild_id, it.channel_id, it.channel.as_ref());
    let filled =
        it.data.components.iter().flat_map(|row| &row.components).filter_map(|component| match component {
            ActionRowComponent::InputText(input) => {
                Some((input.custom_id.clone(), input.value.clone().unwrap_or_default()))
            }
            _ => None,
        });
    Request {
        filled: filled.collect(),
        ..Request::new(InteractionId(it.id.get()), caller, Input::Press(it.data.custom_id.clone()))
    }
}

pub fn press(it: &ComponentInteraction) -> Request {
    let control = match &it.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first().cloned().unwrap_or_default(),
        _ => it.data.custom_id.clone(),
    };
    let caller = caller(
        &it.user,
        it.member.as_ref(),
        server(it.guild_id, &it.authorizing_integration_owners),
        it.channel_id,
        it.channel.as_ref(),
    );
    Request::new(InteractionId(it.id.get()), caller, Input::Press(control))
}
