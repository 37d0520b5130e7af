//! Discord's interactions as the engine's requests.

use serenity::all::{
    ActionRowComponent, ChannelType, CommandDataOption, CommandDataOptionValue, CommandInteraction,
    ComponentInteraction, ComponentInteractionDataKind, GuildId, Member, ModalInteraction, PartialChannel,
    User,
};

use crate::{
    campaign::call::Call,
    commands::Caller,
    engine::{Input, Request},
    ids::{ChannelId, Home, InteractionId, ServerId, UserId},
};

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

pub fn call(interaction: &CommandInteraction) -> Call {
    fn gather(call: &mut Call, options: &[CommandDataOption]) {
        for option in options {
            let value = match &option.value {
                CommandDataOptionValue::SubCommand(options)
                | CommandDataOptionValue::SubCommandGroup(options) => {
                    call.command = format!("{} {}", call.command, option.name);
                    gather(call, options);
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
            call.args.insert(option.name.clone(), value);
        }
    }
    let mut call = Call { command: interaction.data.name.clone(), ..Call::default() };
    gather(&mut call, &interaction.data.options);
    call
}

pub fn command_caller(it: &CommandInteraction) -> Caller {
    caller(&it.user, it.member.as_deref(), it.guild_id, it.channel_id, it.channel.as_ref())
}

pub fn command(it: &CommandInteraction) -> Request {
    Request::new(InteractionId(it.id.get()), command_caller(it), Input::Command(call(it)))
}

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
    let caller = caller(&it.user, it.member.as_ref(), it.guild_id, it.channel_id, it.channel.as_ref());
    Request::new(InteractionId(it.id.get()), caller, Input::Press(control))
}
