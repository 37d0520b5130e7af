//! This module converts Discord's interactions (commands, presses and forms) into the engine's
//! requests.

use serenity::all::{
    ActionRowComponent, Attachment, AuthorizingIntegrationOwner, AuthorizingIntegrationOwners,
    ChannelType, CommandDataOption, CommandDataOptionValue, CommandInteraction,
    ComponentInteraction, ComponentInteractionDataKind, GuildId, Member, Message, MessageFlags,
    ModalInteraction, PartialChannel, Permissions, User,
};

use crate::{
    campaign::{channels::ChannelKind, invocation::Invocation},
    commands::{
        CATALOG,
        post::message::{Add, Envelope},
    },
    engine::{Input, Request},
    handler::{Caller, declare::AppsMenu},
    ids::{ChannelId, Home, InteractionId, MessageId, ServerId, UserId},
    text::{Name, Prose},
    views::table::waiting::CannotPost,
};

pub struct Incoming<'a> {
    pub request: Request,
    pub token: &'a str,
    pub file: Option<&'a Attachment>,
    pub source: Option<SourceMessage>,
    /// This is set if the bot has the Manage Webhooks permission in the channel. It is always false
    /// for a press.
    pub can_use_webhooks: bool,
    /// This is set if the app is installed only for the user, and not in this server. The bot can
    /// then answer the interaction and do nothing else.
    pub is_user_install: bool,
}

/// This describes the message whose button or menu was used.
#[derive(Clone, Copy)]
pub struct SourceMessage {
    pub id: MessageId,
    pub is_private: bool,
    pub is_menu: bool,
    /// This is set if the message uses Discord's Components V2 layout.
    pub is_a_card: bool,
    /// This is the id of the webhook that posted the message. For a reply to an interaction, it is
    /// the application's id.
    pub webhook: Option<u64>,
}

impl SourceMessage {
    fn of(message: &Message, is_menu: bool) -> Self {
        let is_private = message
            .flags
            .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        Self {
            id: MessageId(message.id.get()),
            is_private,
            is_menu,
            // serenity drops the Components V2 flag, but only a V2 message has neither content nor
            // embeds.
            is_a_card: message.content.is_empty() && message.embeds.is_empty(),
            webhook: message.webhook_id.map(|id| id.get()),
        }
    }
}

fn bot_is_present(owners: &AuthorizingIntegrationOwners) -> bool {
    owners.0.is_empty()
        || owners
            .0
            .iter()
            .any(|owner| matches!(owner, AuthorizingIntegrationOwner::GuildInstall(_)))
}

fn allows(permissions: Permissions, needed: Permissions) -> bool {
    permissions.administrator() || permissions.contains(needed)
}

fn can_use_webhooks(permissions: Option<Permissions>) -> bool {
    permissions.is_some_and(|it| allows(it, Permissions::MANAGE_WEBHOOKS))
}

/// Returns the kind of channel if the bot lacks permission to post in it. Commands still work
/// there, but timers cannot send their messages.
fn cannot_post(permissions: Permissions, channel: ChannelKind) -> Option<CannotPost> {
    let (send, cannot_post) = match channel {
        ChannelKind::Channel => (Permissions::SEND_MESSAGES, CannotPost::Channel),
        ChannelKind::Thread(_) => (Permissions::SEND_MESSAGES_IN_THREADS, CannotPost::Thread),
        ChannelKind::PrivateThread(_) => (
            Permissions::SEND_MESSAGES_IN_THREADS,
            CannotPost::PrivateThread,
        ),
    };
    (!allows(
        permissions,
        Permissions::VIEW_CHANNEL | send | Permissions::EMBED_LINKS,
    ))
    .then_some(cannot_post)
}

/// `parent` is used only for a thread, because an ordinary channel's parent is its category.
pub fn channel_kind(kind: ChannelType, parent: Option<serenity::all::ChannelId>) -> ChannelKind {
    match (kind, parent.map(|it| ChannelId(it.get()))) {
        (ChannelType::PublicThread | ChannelType::NewsThread, Some(parent)) => {
            ChannelKind::Thread(parent)
        }
        (ChannelType::PrivateThread, Some(parent)) => ChannelKind::PrivateThread(parent),
        _ => ChannelKind::Channel,
    }
}

/// Describes who made an interaction, and where. `server` is `None` in a DM and where only the user
/// has installed the app. The user then plays in their own campaign.
fn caller(
    (user, member): (&User, Option<&Member>),
    server: Option<GuildId>,
    (channel, details): (serenity::all::ChannelId, Option<&PartialChannel>),
    bots_permissions: Option<Permissions>,
) -> Caller {
    let user = UserId(user.id.get());
    let permissions = member
        .and_then(|member| member.permissions)
        .unwrap_or_default();
    let channel_kind = details
        .map(|it| channel_kind(it.kind, it.parent_id))
        .unwrap_or_default();
    Caller {
        user,
        home: server.map_or(Home::Direct(user), |server| {
            Home::Server(ServerId(server.get()))
        }),
        channel: ChannelId(channel.get()),
        channel_kind,
        manages_server: allows(permissions, Permissions::MANAGE_GUILD),
        manages_channels: allows(permissions, Permissions::MANAGE_CHANNELS),
        cannot_post: server
            .and(bots_permissions)
            .and_then(|it| cannot_post(it, channel_kind)),
        reads_messages: false,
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
    let mut invocation = Invocation {
        command: interaction.data.name.clone(),
        ..Invocation::default()
    };
    gather(&mut invocation, &interaction.data.options);
    invocation
}

pub fn command_caller(it: &CommandInteraction) -> Caller {
    let server = it
        .guild_id
        .filter(|_| bot_is_present(&it.authorizing_integration_owners));
    caller(
        (&it.user, it.member.as_deref()),
        server,
        (it.channel_id, it.channel.as_ref()),
        it.app_permissions,
    )
}

/// Returns the command for an entry in the Apps menu, with the message or the user that it is on.
fn from_the_apps_menu(it: &CommandInteraction) -> Option<Invocation> {
    let target = it.data.target_id?;
    let (menu, command) = CATALOG.in_menus().find(|(menu, _)| matches!(menu, AppsMenu::Message(label) | AppsMenu::User(label) if *label == it.data.name))?;
    let option = if matches!(menu, AppsMenu::User(_)) {
        "user"
    } else {
        "message"
    };
    let invocation = Invocation {
        command: command.name.to_owned(),
        args: [(option.to_owned(), target.to_string())].into(),
    };
    let Some(message) = it
        .data
        .resolved
        .messages
        .values()
        .next()
        .filter(|_| Add::COMMAND.is_called_by(&invocation))
    else {
        return Some(invocation);
    };
    let Message {
        author,
        timestamp,
        edited_timestamp,
        content,
        ..
    } = message;
    let envelope = Envelope {
        author: (!author.bot).then(|| UserId(author.id.get())),
        name: author.bot.then(|| Name::clipped(&author.name)),
        seconds: timestamp.unix_timestamp(),
        edited: edited_timestamp.map_or(0, super::recording::milliseconds),
    };
    Some(
        Add {
            message: MessageId(target.get()),
            text: Prose::new(content).ok(),
            envelope,
        }
        .into(),
    )
}

pub fn command(it: &CommandInteraction) -> Incoming<'_> {
    Incoming {
        request: Request::new(
            InteractionId(it.id.get()),
            command_caller(it),
            from_the_apps_menu(it).map_or_else(|| Input::Command(invocation(it)), Input::Internal),
        ),
        token: &it.token,
        file: it.data.resolved.attachments.values().next(),
        source: None,
        can_use_webhooks: can_use_webhooks(it.app_permissions),
        is_user_install: !bot_is_present(&it.authorizing_integration_owners),
    }
}

/// Converts a submitted form. serenity does not say who installed the app for a form, so a prefix
/// on the form's id marks a user-only install.
pub fn form(it: &ModalInteraction) -> Incoming<'_> {
    let as_a_guest = it
        .data
        .custom_id
        .strip_prefix(super::controls::USER_INSTALL);
    let caller = caller(
        (&it.user, it.member.as_ref()),
        it.guild_id.filter(|_| as_a_guest.is_none()),
        (it.channel_id, it.channel.as_ref()),
        it.app_permissions,
    );
    let filled = it
        .data
        .components
        .iter()
        .flat_map(|row| &row.components)
        .filter_map(|component| match component {
            ActionRowComponent::InputText(input) => Some((
                input.custom_id.clone(),
                input.value.clone().unwrap_or_default(),
            )),
            _ => None,
        });
    let request = Request::new(
        InteractionId(it.id.get()),
        caller,
        Input::Form(as_a_guest.unwrap_or(&it.data.custom_id).to_owned()),
    );
    Incoming {
        request: Request {
            filled: filled.collect(),
            ..request
        },
        token: &it.token,
        file: None,
        source: it
            .message
            .as_deref()
            .map(|message| SourceMessage::of(message, false)),
        can_use_webhooks: can_use_webhooks(it.app_permissions),
        is_user_install: as_a_guest.is_some(),
    }
}

pub fn press(it: &ComponentInteraction) -> Incoming<'_> {
    let (control, is_menu) = match &it.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => {
            (values.first().cloned().unwrap_or_default(), true)
        }
        _ => (it.data.custom_id.clone(), false),
    };
    let server = it
        .guild_id
        .filter(|_| bot_is_present(&it.authorizing_integration_owners));
    let caller = caller(
        (&it.user, it.member.as_ref()),
        server,
        (it.channel_id, it.channel.as_ref()),
        it.app_permissions,
    );
    Incoming {
        request: Request::new(InteractionId(it.id.get()), caller, Input::Press(control)),
        token: &it.token,
        file: None,
        source: Some(SourceMessage::of(&it.message, is_menu)),
        can_use_webhooks: false,
        is_user_install: !bot_is_present(&it.authorizing_integration_owners),
    }
}
