//! This module receives Discord's events from the poise framework. Every slash command shares one
//! action, which hands the interaction to the engine.

use std::sync::Arc;

use poise::{ApplicationContext, BoxFuture, Framework, FrameworkError, FrameworkOptions};
use serde_json::Value;
use serenity::all::{
    AutocompleteChoice, CommandInteraction, Context, CreateAllowedMentions,
    CreateAutocompleteResponse, CreateInteractionResponse, Event, FullEvent, Interaction,
    RawEventHandler,
};

use super::{
    Bot, controls, deliver, interaction, message::Message, registration, repair,
    responder::Responder, servers,
};
use crate::{handler::Command, ids::Shard, rules::Rules};

const AUTOCOMPLETE: u8 = 4;

type Data = Arc<Bot>;
type Error = std::convert::Infallible;

pub fn framework(bot: Data) -> Framework<Data, Error> {
    let options = FrameworkOptions {
        commands: registration::families(Rules::Both)
            .into_iter()
            .map(|(name, family)| top_level(name, &family))
            .collect(),
        event_handler: |framework, event| {
            Box::pin(async move {
                on_event(framework.user_data, event).await;
                Ok(())
            })
        },
        on_error: |error| Box::pin(on_error(error)),
        allowed_mentions: Some(CreateAllowedMentions::new()),
        // The bot has no prefix commands, and poise would log the text of a message that mentions it.
        prefix_options: poise::PrefixFrameworkOptions {
            mention_as_prefix: false,
            ..Default::default()
        },
        initialize_owners: false,
        manual_cooldowns: true,
        ..FrameworkOptions::default()
    };
    // A failed set-up here would leave a connected bot that answers nothing, so everything that can
    // fail is done before connecting.
    Framework::new(options, |_, _, _| Box::pin(async { Ok(bot) }))
}

fn top_level(name: &'static str, family: &[&'static Command]) -> poise::Command<Data, Error> {
    match family {
        [only] if only.name == name => leaf(only),
        _ => poise::Command {
            subcommands: family.iter().map(|command| leaf(command)).collect(),
            ..named(name)
        },
    }
}

fn named(name: &'static str) -> poise::Command<Data, Error> {
    poise::Command {
        name: name.into(),
        qualified_name: name.into(),
        slash_action: Some(on_command),
        ..poise::Command::default()
    }
}

fn leaf(command: &'static Command) -> poise::Command<Data, Error> {
    let parameter = |parameter: &crate::handler::Parameter| poise::CommandParameter {
        name: parameter.name().into(),
        name_localizations: Default::default(),
        description: None,
        description_localizations: Default::default(),
        required: parameter.required,
        channel_types: None,
        choices: Default::default(),
        type_setter: None,
        autocomplete_callback: Some(on_autocomplete),
        __non_exhaustive: (),
    };
    let name = command.name.rsplit(' ').next().unwrap_or(command.name);
    poise::Command {
        parameters: command.parameters.iter().map(parameter).collect(),
        ..named(name)
    }
}

fn on_command(
    context: ApplicationContext<'_, Data, Error>,
) -> BoxFuture<'_, Result<(), FrameworkError<'_, Data, Error>>> {
    Box::pin(async move {
        deliver::answer(
            context.framework.user_data,
            interaction::command(context.interaction),
        )
        .await;
        Ok(())
    })
}

fn on_autocomplete<'a>(
    context: ApplicationContext<'a, Data, Error>,
    _: &'a str,
) -> BoxFuture<'a, CreateAutocompleteResponse> {
    Box::pin(suggest(context.framework.user_data, context.interaction))
}

async fn suggest(bot: &Bot, typing: &CommandInteraction) -> CreateAutocompleteResponse {
    let caller = interaction::command_caller(typing);
    let option = typing.data.autocomplete().map_or("", |it| it.name);
    let suggestions = match bot.admission.enter(caller.home, false).await {
        Some(_permit) => {
            bot.engine
                .complete(&caller, &interaction::invocation(typing), option)
                .await
        }
        None => Vec::new(),
    };
    let choices =
        controls::suggestions(suggestions).map(|it| AutocompleteChoice::new(it.label(), it.value));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}

/// Handles the events other than commands. Buttons are answered from their ids, not by serenity's
/// collectors, so that they still work after a restart.
async fn on_event(bot: &Bot, event: &FullEvent) {
    match event {
        FullEvent::Ready { data_about_bot } => {
            tracing::info!(name = %data_about_bot.user.name, "connected to Discord")
        }
        FullEvent::InteractionCreate { interaction } => on_control(bot, interaction).await,
        _ => {}
    }
}

async fn on_control(bot: &Bot, interaction: &Interaction) {
    let incoming = match interaction {
        Interaction::Component(press) => interaction::press(press),
        Interaction::Modal(form) => interaction::form(form),
        _ => return,
    };
    // The large future is boxed, because otherwise the handling of every kind of event would
    // reserve memory for it.
    Box::pin(deliver::answer(bot, incoming)).await;
}

async fn on_error(error: FrameworkError<'_, Data, Error>) {
    match error {
        // An older release may have registered a command that this release lacks. The engine
        // answers it with a refusal.
        FrameworkError::UnknownInteraction {
            framework,
            interaction,
            ..
        } if interaction.data.autocomplete().is_none() => {
            deliver::answer(framework.user_data, interaction::command(interaction)).await;
        }
        other => tracing::warn!(error = %other, "an interaction was not handled"),
    }
}

/// This handles the gateway events that poise does not pass on in full: interactions that serenity
/// cannot parse, logins, and changes to the bot's servers.
pub struct RawEvents(pub Data);

#[serenity::async_trait]
impl RawEventHandler for RawEvents {
    async fn raw_event(&self, context: Context, event: Event) {
        // Without this check, serenity would silently drop an interaction that it cannot parse.
        if let Event::Unknown(unknown) = &event
            && unknown.kind == "INTERACTION_CREATE"
        {
            return Box::pin(on_unparsed(&self.0, &context, &unknown.value)).await;
        }
        if let Some(recording) = &self.0.recording {
            Box::pin(recording.on_event(&self.0, &event)).await;
        }
        if let Event::Ready(it) = &event {
            self.0
                .gateway
                .resume_at(context.shard_id.0, it.ready.resume_gateway_url.clone());
        }
        let news = servers::membership_change(
            &event,
            Shard {
                number: context.shard_id.0,
                of: self.0.shard_count,
            },
        );
        // A login sends the full data of thousands of servers, so each event is freed before
        // waiting for the writer.
        drop(event);
        if let Some(news) = news {
            self.0
                .engine
                .record_membership(self.0.application, news)
                .await;
        }
    }
}

async fn on_unparsed(bot: &Bot, context: &Context, raw: &Value) {
    let error = match repair::interaction(raw) {
        Ok(Interaction::Command(command)) => {
            return deliver::answer(bot, interaction::command(&command)).await;
        }
        Ok(Interaction::Autocomplete(typing)) => {
            let choices = CreateInteractionResponse::Autocomplete(suggest(bot, &typing).await);
            return drop(typing.create_response(context, choices).await);
        }
        Ok(other) => return on_control(bot, &other).await,
        Err(error) => error.to_string(),
    };
    // The quoted part of a serde error may be a user's words, so it is not logged.
    let why = error.split('"').next();
    tracing::error!(id = %raw["id"], kind = %raw["type"], why, "an interaction could not be parsed");
    let (Some(Ok(id)), Some(token)) = (raw["id"].as_str().map(str::parse), raw["token"].as_str())
    else {
        return;
    };
    let mut responder = Responder::new(bot, id, token);
    let sorry = "Sorry: I could not read what Discord sent me, so nothing was changed. Please tell whoever hosts the bot.";
    if raw["type"] == AUTOCOMPLETE {
        responder.suggest_nothing().await
    } else {
        responder.send(&Message::notice(sorry)).await.map(drop)
    }
    .ok();
}
