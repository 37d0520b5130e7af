//! This module handles a character's money, belongings, duty gear and car.

use crate::{
    referee::{can_act::Expense, prelude::*},
    rules::detective::{
        car::{Car, Fuel, MODELS},
        gear::MOST_KINDS,
        prices::{Item, MEALS, PricedItem},
    },
};

/// Registration numbers for duty gear start here.
const FIRST_REGISTERED: u64 = 101;

#[derive(Clone, Debug, PartialEq)]
pub enum GoodsEvent {
    /// The character earned money, or spent it if the amount is negative.
    Recorded {
        who: CharacterId,
        amount: Money,
        note: Option<Name>,
        balance: Money,
    },
    Gave {
        from: CharacterId,
        to: CharacterId,
        amount: Money,
        balances: [Money; 2],
    },
    Bought {
        who: CharacterId,
        ware: PricedItem,
        count: u32,
        cost: Money,
        balance: Money,
    },
    Got {
        who: CharacterId,
        item: Name,
        count: u32,
    },
    Dropped {
        who: CharacterId,
        item: Name,
        left: u32,
    },
    CheckedOut {
        who: CharacterId,
        item: Name,
        number: u64,
    },
    Returned {
        who: CharacterId,
        item: Name,
        number: u64,
    },
    Drove {
        who: CharacterId,
        miles: f64,
        car: Car,
    },
    Refuelled {
        who: CharacterId,
        fuel: Fuel,
        cost: Money,
        car: Car,
        balance: Money,
    },
    Ticketed {
        who: CharacterId,
        fine: Money,
        balance: Money,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum GoodsError {
    ZeroAmount,
    TooManyKinds(CharacterId),
    NoPoliceResources(CharacterId),
    TooMuchGear,
    NoCar(CharacterId),
    ShortOfFuel { miles: f64, car: Car },
    TankFull,
    DoctorNotForSale,
    BillNotForSale,
    OnlyOne,
    NoRoomForRadio(CharacterId),
}

impl Referee<'_> {
    /// Records money earned, or money spent if `amount` is negative.
    pub fn record_money(
        &mut self,
        who: CharacterId,
        amount: Money,
        note: Option<Name>,
    ) -> RuleResult {
        let unnamed = match amount.0 {
            0 => return Err(GoodsError::ZeroAmount.into()),
            1.. => "earned",
            _ => {
                can_act::need_money(self.campaign, who, -amount, Expense::Spending)?;
                "spent"
            }
        };
        let balance = self.add_money(who, amount, note.as_ref().map_or(unnamed, Name::as_str))?;
        self.emit(GoodsEvent::Recorded {
            who,
            amount,
            note,
            balance,
        });
        Ok(())
    }

    pub fn give_money(&mut self, from: CharacterId, to: CharacterId, amount: Money) -> RuleResult {
        can_act::need_money(self.campaign, from, amount, Expense::Gift)?;
        let given = format!("to {}", self.get(to)?.name.as_str());
        let received = format!("from {}", self.get(from)?.name.as_str());
        let balances = [
            self.add_money(from, -amount, &given)?,
            self.add_money(to, amount, &received)?,
        ];
        self.emit(GoodsEvent::Gave {
            from,
            to,
            amount,
            balances,
        });
        Ok(())
    }

    pub fn buy(&mut self, who: CharacterId, ware: PricedItem, count: u32) -> RuleResult {
        self.need_no_fight(who)?;
        match ware {
            PricedItem::Listed(Item::Gasoline) => return self.refuel(who, Some(count)),
            PricedItem::Listed(meal) if MEALS.contains(&meal) && count == 1 => {
                return self.eat(who, meal, false, true);
            }
            PricedItem::Listed(item) => self.deliver(who, item, count)?,
            PricedItem::Added(ref name) => self.acquire(who, name, count)?,
        }
        let cost = Money(self.campaign.settings.prices.of_ware(&ware).0 * i64::from(count));
        can_act::need_money(self.campaign, who, cost, Expense::Purchase)?;
        let balance = self.add_money(who, -cost, ware.name())?;
        self.emit(GoodsEvent::Bought {
            who,
            ware,
            count,
            cost,
            balance,
        });
        Ok(())
    }

    /// Gives a character an item from the price list, without charging for it. Fails for an item
    /// that cannot be bought, such as rent.
    fn deliver(&mut self, who: CharacterId, item: Item, count: u32) -> RuleResult {
        let car = &mut self.get_mut(who)?.detective.car;
        match item {
            Item::DoctorLow | Item::DoctorMedium | Item::DoctorHigh => {
                return Err(GoodsError::DoctorNotForSale.into());
            }
            Item::Rent | Item::Ticket => return Err(GoodsError::BillNotForSale.into()),
            _ if count > 1 && (item == Item::CarRadio || MODELS.contains(&item)) => {
                return Err(GoodsError::OnlyOne.into());
            }
            Item::CarRadio => {
                car.as_mut()
                    .filter(|car| !car.radio)
                    .ok_or(GoodsError::NoRoomForRadio(who))?
                    .radio = true
            }
            _ if MODELS.contains(&item) => *car = Some(item.into()),
            _ if MEALS.contains(&item) || matches!(item, Item::Cinema | Item::Hotel) => {}
            _ => self.acquire(who, &Name::clipped(item.name()), count)?,
        }
        Ok(())
    }

    fn acquire(&mut self, who: CharacterId, item: &Name, count: u32) -> RuleResult {
        let sheet = &mut self.get_mut(who)?.detective;
        sheet.acquire(item, count);
        if sheet.belongings.len() > MOST_KINDS {
            Err(GoodsError::TooManyKinds(who).into())
        } else {
            Ok(())
        }
    }

    pub fn add_gear(&mut self, who: CharacterId, item: Name, count: u32) -> RuleResult {
        self.acquire(who, &item, count)?;
        self.emit(GoodsEvent::Got { who, item, count });
        Ok(())
    }

    pub fn drop_gear(&mut self, who: CharacterId, item: Name, count: u32) -> RuleResult {
        let sheet = &mut self.get_mut(who)?.detective;
        sheet.give_up(&item, count);
        let left = sheet.count_of(&item);
        self.emit(GoodsEvent::Dropped { who, item, left });
        Ok(())
    }

    pub fn check_out(&mut self, who: CharacterId, item: Name) -> RuleResult {
        let registered = self
            .campaign
            .characters
            .values()
            .flat_map(|it| it.detective.duty_gear.keys());
        let number = registered.max().map_or(FIRST_REGISTERED, |last| last + 1);
        let sheet = &mut self.get_mut(who)?.detective;
        if sheet.private_investigator {
            return Err(GoodsError::NoPoliceResources(who).into());
        } else if sheet.duty_gear.is_full() {
            return Err(GoodsError::TooMuchGear.into());
        }
        sheet.duty_gear.insert(number, item.clone());
        self.emit(GoodsEvent::CheckedOut { who, item, number });
        Ok(())
    }

    pub fn return_gear(&mut self, who: CharacterId, number: u64) -> RuleResult {
        if let Some(item) = self.get_mut(who)?.detective.duty_gear.remove(&number) {
            self.emit(GoodsEvent::Returned { who, item, number });
        }
        Ok(())
    }

    fn car_of(&mut self, who: CharacterId) -> RuleResult<&mut Car> {
        Ok(self
            .get_mut(who)?
            .detective
            .car
            .as_mut()
            .ok_or(GoodsError::NoCar(who))?)
    }

    pub fn drive(&mut self, who: CharacterId, miles: f64) -> RuleResult {
        self.need_no_fight(who)?;
        let motoring = self.campaign.settings.motoring;
        let car = self.car_of(who)?;
        let arrived = car.drive(miles, motoring);
        let car = car.clone();
        if !arrived {
            return Err(GoodsError::ShortOfFuel { miles, car }.into());
        }
        self.emit(GoodsEvent::Drove { who, miles, car });
        Ok(())
    }

    /// Buys fuel, up to what the tank can hold. With `None` for `gallons`, it fills the tank.
    pub fn refuel(&mut self, who: CharacterId, gallons: Option<u32>) -> RuleResult {
        self.need_no_fight(who)?;
        can_act::need_free(self.campaign, who)?;
        let motoring = self.campaign.settings.motoring;
        let price = self.campaign.settings.prices.of(Item::Gasoline);
        let car = self.car_of(who)?;
        let room = car.tank_space(motoring);
        let fuel = gallons.map_or(room, |gallons| room.min(Fuel::of_gallons(gallons)));
        if fuel == Fuel::default() {
            return Err(GoodsError::TankFull.into());
        }
        car.fill(fuel, motoring);
        let car = car.clone();
        let cost = fuel.cost(price);
        can_act::need_money(self.campaign, who, cost, Expense::Fuel)?;
        let balance = self.add_money(who, -cost, "gasoline")?;
        self.emit(GoodsEvent::Refuelled {
            who,
            fuel,
            cost,
            car,
            balance,
        });
        Ok(())
    }

    /// Pays a traffic ticket, even if the fine overdraws the character's wallet.
    pub fn pay_ticket(&mut self, who: CharacterId) -> RuleResult {
        let fine = self.campaign.settings.prices.of(Item::Ticket);
        let balance = self.add_money(who, -fine, Item::Ticket.name())?;
        self.emit(GoodsEvent::Ticketed { who, fine, balance });
        Ok(())
    }
}
