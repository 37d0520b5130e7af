//! This module lets a test inspect what the bot sent in answer to one interaction. Follow-ups can
//! arrive late, so most methods wait until they find what was asked for, and panic on a timeout.

use serde_json::Value;

use super::{
    Control, Interaction, Message,
    body::{list, text},
    message::interactive,
    state::Shared,
};

pub struct Answer {
    shared: Shared,
    token: String,
}

impl Answer {
    pub(super) fn new(shared: Shared, token: String) -> Self {
        Self { shared, token }
    }

    #[track_caller]
    fn find<T>(&self, what: &str, found: impl Fn(&Message) -> Option<T>) -> T {
        self.shared.until(what, |state| {
            let said = state
                .replies(&self.token)
                .filter(|it| !it.is_placeholder())
                .find_map(|it| found(it));
            said.or_else(|| found(state.exchanges[&self.token].redrawn.as_ref()?))
        })
    }

    /// Returns the initial response as it was sent, with its `type` and `data`. It may be a
    /// message, a deferral or a modal, for example.
    #[track_caller]
    pub fn response(&self) -> Value {
        self.shared.until("a response", |state| {
            state.exchanges[&self.token].response.clone()
        })
    }

    /// Waits until the bot has tried to respond, whether or not the attempt succeeded.
    #[track_caller]
    pub fn wait_for_attempt(self) -> Self {
        self.shared.until("a try at a response", |state| {
            (state.exchanges[&self.token].tries > 0).then_some(())
        });
        self
    }

    /// Waits for the initial response. If that is a message or a deferral, it also waits for the
    /// reply.
    #[track_caller]
    pub fn wait(self) -> Self {
        if matches!(self.response()["type"].as_u64(), Some(4 | 5)) {
            self.reply();
        }
        self
    }

    /// Returns the first new or redrawn message that is not a placeholder. The result is the same
    /// whether or not a busy machine made the bot defer.
    #[track_caller]
    pub fn reply(&self) -> Message {
        self.find("a reply", |message| Some(message.clone()))
    }

    /// Returns every message that has answered the interaction so far, without waiting.
    pub fn messages(&self) -> Vec<Message> {
        self.shared
            .lock()
            .replies(&self.token)
            .map(|message| message.clone())
            .collect()
    }

    #[track_caller]
    pub fn text(&self) -> String {
        self.reply().text()
    }

    #[track_caller]
    pub fn private(&self) -> bool {
        self.reply().private
    }

    #[track_caller]
    pub fn pings(&self) -> Vec<u64> {
        self.reply().pings
    }

    /// Waits for a public or private message that contains these words.
    #[track_caller]
    pub fn shows(&self, words: &str) -> &Self {
        self.find(&format!("a reply that says `{words}`"), |it| {
            it.says(words).then_some(())
        });
        self
    }

    /// Waits for a public message that contains these words.
    #[track_caller]
    pub fn announces(&self, words: &str) -> &Self {
        let what = format!("a public reply that says `{words}`");
        self.find(&what, |it| (!it.private && it.says(words)).then_some(()));
        self
    }

    /// Returns the first button whose label starts with `label`.
    #[track_caller]
    pub fn button(&self, label: &str) -> Control {
        self.control(label, false)
    }

    /// Returns the first menu entry whose label starts with `label`.
    #[track_caller]
    pub fn entry(&self, label: &str) -> Control {
        self.control(label, true)
    }

    #[track_caller]
    fn control(&self, label: &str, in_menu: bool) -> Control {
        self.find(&format!("a control labelled `{label}`"), |message| {
            message
                .controls()
                .into_iter()
                .find(|it| it.entry.is_some() == in_menu && it.label.starts_with(label))
        })
    }

    #[track_caller]
    pub fn file(&self, name_ending: &str) -> Vec<u8> {
        self.find(&format!("a file named `…{name_ending}`"), |message| {
            message
                .files
                .iter()
                .find(|file| file.name.ends_with(name_ending))
                .map(|file| file.bytes.clone())
        })
    }

    /// Builds the submission of the modal that this interaction opened. `typed` gives new text by
    /// `custom_id`, and other inputs keep their initial values. The submission carries the message
    /// that the modal was opened from, if any.
    #[track_caller]
    pub fn fill_form(&self, typed: &[(&str, &str)]) -> Interaction {
        let modal = &self.response()["data"];
        let mut inputs: Vec<_> = interactive(modal)
            .map(|it| (text(&it["custom_id"]), text(&it["value"])))
            .collect();
        for &(id, value) in typed {
            inputs
                .iter_mut()
                .find(|input| input.0 == id)
                .expect("the modal has no such input")
                .1 = value;
        }
        let state = self.shared.lock();
        let opener = &state.exchanges[&self.token];
        let mut form = Interaction::form(opener.caller, text(&modal["custom_id"]), &inputs);
        if let Some(message) = opener.payload.get("message") {
            form.payload["message"] = message.clone();
        }
        form
    }

    #[track_caller]
    pub(super) fn choices(&self) -> Vec<(String, String)> {
        let choice = |it: &Value| (text(&it["name"]).to_owned(), text(&it["value"]).to_owned());
        list(&self.response()["data"]["choices"])
            .iter()
            .map(choice)
            .collect()
    }
}
