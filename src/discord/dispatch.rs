//! poise's side: every command shares one action, which hands it to the engine.

use std::sync::Arc;

use poise::{ApplicationContext, BoxFuture, Framework, FrameworkError, FrameworkOptions};
use serenity::all::{
    AutocompleteChoice, CommandInteraction, Context, CreateAllowedMentions, CreateAutocompleteResponse,
    Event, FullEvent, Http, Interaction, RawEventHandler,
};

use super::{
    Bot,
    deliver::{self, Recipient},
    interaction, layout, registration, servers,
};
use crate::{ids::Shard, table::Command};

type Data = Arc<Bot>;
type Error = std::convert::Infallible;

pub fn framework(bot: Data) -> Framework<Data, Error> {
    let options = FrameworkOptions {
        commands: registration::families()
            .into_iter()
            .map(|(name, family)| top_level(name, &family))
            .collect(),
        event_handler: |framework, event| {
            Box::pin(async move {
                on_event(framework.user_data, &framework.serenity_context.http, event).await;
                Ok(())
            })
        },
        on_error: |error| Box::pin(on_error(error)),
        allowed_mentions: Some(CreateAllowedMentions::new()),
        initialize_owners: false,
        manual_cooldowns: true,
        ..FrameworkOptions::default()
    };
    // Everything that can fail is done before connecting, so this cannot leave a bot that answers nothing.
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
    let parameter = |parameter: &crate::table::Parameter| poise::CommandParameter {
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
    poise::Command { parameters: command.parameters.iter().map(parameter).collect(), ..named(name) }
}

fn has_webhooks(permissions: Option<serenity::all::Permissions>) -> bool {
    permissions.is_some_and(|it| it.manage_webhooks() || it.administrator())
}

async fn run(bot: &Bot, http: &Http, command: &CommandInteraction) {
    let recipient = Recipient {
        http,
        api: &bot.api,
        id: command.id,
        token: &command.token,
        channel: command.channel_id,
        source: None,
        is_present: interaction::bot_is_present(&command.authorizing_integration_owners),
        has_webhooks: has_webhooks(command.app_permissions),
    };
    deliver::answer(bot, recipient, interaction::command(command)).await;
}

fn on_command(
    context: ApplicationContext<'_, Data, Error>,
) -> BoxFuture<'_, Result<(), FrameworkError<'_, Data, Error>>> {
    Box::pin(async move {
        run(context.framework.user_data, &context.framework.serenity_context.http, context.interaction).await;
        Ok(())
    })
}

fn on_autocomplete<'a>(
    context: ApplicationContext<'a, Data, Error>,
    _: &'a str,
) -> BoxFuture<'a, CreateAutocompleteResponse> {
    Box::pin(async move {
        let typing = context.interaction;
        let option = typing.data.autocomplete().map_or("", |option| option.name);
        let engine = &context.framework.user_data.engine;
        let suggestions = engine
            .complete(&interaction::command_caller(typing), &interaction::invocation(typing), option)
            .await;
        let choices = layout::suggestions(suggestions).map(|it| AutocompleteChoice::new(it.label, it.value));
        CreateAutocompleteResponse::new().set_choices(choices.collect())
    })
}

/// Buttons are answered from their ids, not by collectors, so that they outlive the process.
async fn on_event(bot: &Bot, http: &Http, event: &FullEvent) {
    match event {
        FullEvent::Ready { data_about_bot } => {
            tracing::info!(name = %data_about_bot.user.name, "connected to Discord")
        }
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            let recipient = Recipient {
                http,
                api: &bot.api,
                id: press.id,
                token: &press.token,
                channel: press.channel_id,
                source: Some(&press.message),
                is_present: interaction::bot_is_present(&press.authorizing_integration_owners),
                has_webhooks: false,
            };
            deliver::answer(bot, recipient, async { Ok(interaction::press(press)) }).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            let recipient = Recipient {
                http,
                api: &bot.api,
                id: form.id,
                token: &form.token,
                channel: form.channel_id,
                source: form.message.as_deref(),
                is_present: true,
                has_webhooks: has_webhooks(form.app_permissions),
            };
            deliver::answer(bot, recipient, async { Ok(interaction::form(form)) }).await;
        }
        _ => {}
    }
}

async fn on_error(error: FrameworkError<'_, Data, Error>) {
    match error {
        // A command that an older release registered: the engine has a refusal for it.
        FrameworkError::UnknownInteraction { framework, interaction, .. }
            if interaction.data.autocomplete().is_none() =>
        {
            run(framework.user_data, &framework.serenity_context.http, interaction).await;
        }
        other => tracing::warn!(error = %other, "an interaction was not handled"),
    }
}

/// What never reaches poise whole.
pub struct Raw(pub Data);

#[serenity::async_trait]
impl RawEventHandler for Raw {
    async fn raw_event(&self, context: Context, event: Event) {
        // serenity drops an interaction that it cannot parse without a word.
        if let Event::Unknown(unknown) = &event
            && unknown.kind == "INTERACTION_CREATE"
        {
            tracing::error!(id = %unknown.value["id"], kind = %unknown.value["type"], "an interaction could not be parsed");
        }
        let news = servers::news(&event, Shard { number: context.shard_id.0, of: self.0.shard_count });
        // A login brings thousands of whole servers, which must not wait in memory for the writer.
        drop(event);
        if let Some(news) = news {
            self.0.engine.note(self.0.application, news).await;
        }
    }
}
