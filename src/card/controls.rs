//! What can be pressed, picked or filled in.

use crate::{
    campaign::invocation::{Invocation, Offer, Uses, ValidWhile},
    ids::UserId,
};

/// Its text is plain.
#[derive(Clone, Debug)]
pub struct Form {
    pub title: String,
    pub fields: Vec<FormField>,
    /// What is filled in is added to this call.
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
    /// The likeliest next step.
    pub leading: bool,
    /// Shown under the label in a menu. Plain text.
    pub hint: Option<String>,
    /// Pressing it is the same as typing it, so it need not be stored.
    pub is_as_typed: bool,
    /// The engine fills this in.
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
    /// The label is plain text.
    pub fn new(label: impl Into<String>, invocation: impl Into<Invocation>) -> Self {
        let offer = Offer {
            label: label.into(),
            invocation: invocation.into(),
            ..Offer::default()
        };
        Self {
            offer,
            leading: false,
            hint: None,
            is_as_typed: false,
            id: String::new(),
        }
    }

    pub fn leading(self) -> Self {
        Self {
            leading: true,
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

    pub fn during(mut self, moment: ValidWhile) -> Self {
        self.offer.during = Some(moment);
        self
    }

    pub fn one_of(mut self, question: u8) -> Self {
        self.offer.uses = Uses::OneOf(question);
        self
    }

    /// Its reply takes the place of the card that it is on, if both are for the same eyes.
    pub fn in_place(mut self) -> Self {
        self.offer.in_place = true;
        self
    }

    /// For a command that anyone could type, and might want again.
    pub fn like_typing(self) -> Self {
        Self {
            is_as_typed: true,
            ..self.shared()
        }
    }

    pub fn until_the_next(mut self) -> Self {
        self.offer.uses = Uses::Newest;
        self
    }

    pub fn shared(mut self) -> Self {
        self.offer.uses = Uses::Shared;
        self
    }
}
