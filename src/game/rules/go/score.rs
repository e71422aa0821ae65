//! What duels against whole points say of a region.

use super::aside::Aside;
use super::atlas::Spot;
use super::duel::Duel;
use super::search::{Search, Searched};
use crate::game::Player;
use crate::game::grid::Bits;

impl<B: Bits> Search<'_, B> {
    /// The score, if one player gets every point and every stone. That duel is the quickest, since it leaves no slack.
    pub fn if_one_keeps_all(&mut self, spot: Spot) -> Searched<Option<i64>> {
        for prover in Player::BOTH {
            let (best, mover) = (self.atlas.region(spot).best_score(prover), prover.opponent());
            if self.wins(Duel { spot, aside: Aside::points(Player::Right, best as i16), prover, mover })? {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// The value, if it is an integer, which needs none of its options.
    pub fn if_integer(&mut self, spot: Spot) -> Searched<Option<i64>> {
        if let Some(score) = self.if_one_keeps_all(spot)? {
            return Ok(Some(score));
        }
        let duel = self.closest_win(spot, Player::Left, Player::Right)?;
        let is_integer = self.wins(Duel { prover: Player::Right, mover: Player::Left, ..duel })?;
        Ok(is_integer.then_some(-i64::from(duel.lead())))
    }

    /// Whether, with some lead, neither player wins without repeating.
    pub fn score_turns_on_ko(&mut self, spot: Spot) -> Searched<bool> {
        for mover in Player::BOTH {
            let mut leads = self.leads(spot, Player::Left);
            while let Some(lead) = leads.next_to_try() {
                let duel = Duel { spot, aside: Aside::points(Player::Left, lead), prover: Player::Left, mover };
                let is_enough = self.wins(duel)?;
                if !is_enough && !self.wins(Duel { prover: Player::Right, ..duel })? {
                    return Ok(true);
                }
                leads.narrow(lead, is_enough);
            }
        }
        Ok(false)
    }

    /// The duel with the least lead that lets the prover win.
    pub fn closest_win(&mut self, spot: Spot, prover: Player, mover: Player) -> Searched<Duel> {
        let duel = |lead| Duel { spot, aside: Aside::points(prover, lead), prover, mover };
        let mut leads = self.leads(spot, prover);
        while let Some(lead) = leads.next_to_try() {
            leads.narrow(lead, self.wins(duel(lead))?);
        }
        Ok(duel(leads.most))
    }

    fn leads(&self, spot: Spot, player: Player) -> Leads {
        let sure = self.atlas.sure(spot);
        Leads { least: sure[player.opponent()], most: 1 - sure[player] }
    }
}

/// The range that holds the least lead with which a player wins.
struct Leads {
    least: i16,
    most: i16,
}

impl Leads {
    fn next_to_try(&self) -> Option<i16> {
        (self.least < self.most).then(|| (self.least + self.most).div_euclid(2))
    }

    fn narrow(&mut self, lead: i16, is_enough: bool) {
        if is_enough { self.most = lead } else { self.least = lead + 1 }
    }
}
