//! This module defines the interactive parts of a card: buttons, menus and forms.

use crate::{
    campaign::invocation::{Invocation, Offer, Uses, ValidWhile},
    ids::UserId,
};

#[derive(Clone, Debug)]
pub struct Form {
    pub title: String,
    pub fields: Vec<FormField>,
    /// Submitting the form runs this button's invocation, with the fields added as options.
    pub submit: Button,
}

#[derive(Clone, Debug)]
pub struct FormField {
    pub option: String,
    pub hint: String,
    pub value: Option<String>,
    pub longest: usize,
    pub required: bool,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub offer: Offer,
    /// This highlights the button as the likeliest thing to do next.
    pub primary: bool,
    /// The hint is shown under the label when the button is an entry in a menu.
    pub hint: Option<String>,
    /// Pressing the button is the same as typing its command, so the offer need not be stored.
    pub is_as_typed: bool,
    /// The id is empty until the engine assigns one.
    pub id: String,
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub prompt: String,
    pub entries: Vec<Button>,
}

impl Menu {
    pub const MOST_ENTRIES: usize = 25;
}

impl Button {
    pub fn new(label: impl Into<String>, invocation: impl Into<Invocation>) -> Self {
        let offer = Offer {
            label: label.into(),
            invocation: invocation.into(),
            ..Offer::default()
        };
        Self {
            offer,
            primary: false,
            hint: None,
            is_as_typed: false,
            id: String::new(),
        }
    }

    pub fn primary(self) -> Self {
        Self {
            primary: true,
            ..self
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }

    pub fn only_for(mut self, user: UserId) -> Self {
        self.offer.only_for = Some(user);
        self
    }

    pub fn during(mut self, valid_while: ValidWhile) -> Self {
        self.offer.during = Some(valid_while);
        self
    }

    /// Makes the button one answer to a question. Pressing it also uses up the other buttons with
    /// the same `question` number.
    pub fn one_of(mut self, question: u8) -> Self {
        self.offer.uses = Uses::OneOf(question);
        self
    }

    /// Makes the button's reply replace the card that the button is on, if both have the same
    /// audience.
    pub fn in_place(mut self) -> Self {
        self.offer.in_place = true;
        self
    }

    /// Makes the button reusable without storing its offer. This suits a command that anyone could
    /// type, and might want to run again.
    pub fn like_typing(self) -> Self {
        Self {
            is_as_typed: true,
            ..self.shared()
        }
    }

    /// Makes the button expire after an hour, or when the campaign gets another button of this
    /// kind.
    pub fn until_replaced(mut self) -> Self {
        self.offer.uses = Uses::Newest;
        self
    }

    /// Lets the button be pressed more than once, and by several people.
    pub fn shared(mut self) -> Self {
        self.offer.uses = Uses::Shared;
        self
    }
}
