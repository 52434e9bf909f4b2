//! How near a message comes to a reason: by the catalogue where that knows it, and otherwise by its words.

use mustsee_cluster::Cluster;
use mustsee_cluster::kube::Minor;
use mustsee_cluster::log::{Episode, Known, Level, Words, unescaped, unwrapped};
use mustsee_signatures::{Catalogue, Depth, Match, TextKind, built_in};

use crate::model::{Clue, Strength};
use crate::text::without_empty_ending;

/// A signature is looked for in this much of a line.
const MATCHED_BYTES: usize = 16 << 10;
/// How much of a message's end counts as its innermost error.
const ENDING_BYTES: usize = 160;

#[derive(Clone, Copy)]
pub(crate) struct Ranker<'c> {
    own: &'c Catalogue,
    release: Option<Minor>,
}

/// A signature that matches, and whether it is the user's own.
type Found<'c> = (Match<'c>, bool);

impl<'c> Ranker<'c> {
    pub fn new(cluster: &Cluster, own: &'c Catalogue) -> Ranker<'c> {
        Ranker { own, release: cluster.release() }
    }

    pub fn has_own_signatures(self) -> bool {
        self.own.signatures().len() > 0
    }

    /// For what a failing object says of itself, which is an error whatever its words.
    pub fn rank_message(self, clue: &mut Clue<'c>) {
        if !clue.is_message() {
            return;
        }
        let lines = clue.message.lines().map(|line| {
            let known = self.known(line, None);
            (strength(known.as_ref(), line, Level::Error), known.map(|(found, _)| found))
        });
        let order = |(strength, known): &(Strength, Option<Match<'_>>)| (*strength, known.is_some());
        let best = lines.reduce(|best, next| if order(&next) > order(&best) { next } else { best });
        // A harmless line does not make a failing object's message harmless.
        (clue.strength, clue.known) =
            best.filter(|(strength, _)| *strength > Strength::None).unwrap_or((Strength::Outcome, None));
    }

    /// `None` if it is known to be harmless.
    pub fn rank_logged(self, episode: Episode<'c>, kind: Option<TextKind>) -> Option<Clue<'c>> {
        // A pattern may hold a line's header, or words that only the joined message has.
        let in_line =
            episode.line().and_then(|line| self.known(&unescaped(&unwrapped(&line.line.text)), kind));
        let known = in_line.or_else(|| self.known(&episode.message, kind));
        let strength = strength(known.as_ref(), &episode.message, episode.level);
        (strength > Strength::None).then(|| Clue { episode, strength, known: known.map(|(found, _)| found) })
    }

    /// What the reader of logs needs to know of a line.
    pub fn recognise(self, line: &str, kind: Option<TextKind>) -> Known {
        match self.known(&unescaped(line), kind) {
            None => Known::No,
            Some((found, _)) if found.signature.depth == Depth::Noise => Known::Harmless,
            Some(_) => Known::Trouble,
        }
    }

    /// The deepest signature that matches.
    pub fn known(self, line: &str, kind: Option<TextKind>) -> Option<Found<'c>> {
        let deepest = |catalogue: &'c Catalogue| {
            let mut matches = catalogue.matches(&line[..line.floor_char_boundary(MATCHED_BYTES)]);
            matches.retain(|found| found.signature.applies(kind, self.release));
            let is_outranked = |found: &Match<'_>| {
                matches.iter().any(|other| other.signature.outranks.contains(&found.signature.id))
            };
            // Noise overrules a vague match, but not a cause.
            let rank = |found: &&Match<'_>| {
                let (depth, is_certain) = (found.signature.depth, !found.signature.transient);
                (depth == Depth::Cause && is_certain, depth == Depth::Noise, depth, is_certain)
            };
            matches.iter().rev().max_by_key(|found| (!is_outranked(found), rank(found))).cloned()
        };
        deepest(self.own).map(|found| (found, true)).or_else(|| Some((deepest(built_in())?, false)))
    }
}

fn strength(known: Option<&Found<'_>>, message: &str, level: Level) -> Strength {
    let by_words = || strength_of_words(message);
    match known.map(|(found, is_own)| (found.signature.depth, found.signature.transient, *is_own)) {
        Some((Depth::Noise, ..)) => Strength::None,
        Some((Depth::Cause, _, true)) => Strength::OwnSignature,
        Some((Depth::Cause, false, _)) => Strength::Cause,
        Some((Depth::Cause, true, _)) => Strength::TransientCause,
        Some((Depth::Failure, ..)) => by_words().max(Strength::Failure),
        // A reason after the known words is worth more than they are.
        Some((Depth::Symptom, ..)) if by_words() == Strength::Reason => Strength::Failure,
        Some((Depth::Symptom, ..)) => Strength::Symptom,
        None => match (by_words(), level) {
            (Strength::Failure | Strength::Reason, Level::Fatal) => Strength::Fatal,
            // A program that only notes or warns of it has expected it.
            (Strength::Reason, _) if level <= Level::Warning => Strength::Failure,
            (Strength::Failure, _) if level <= Level::Info => Strength::Client,
            (Strength::Client, _) if level <= Level::Info => Strength::Symptom,
            (strength, _) => strength,
        },
    }
}

fn strength_of_words(message: &str) -> Strength {
    let reason = without_empty_ending(message);
    let ending = &reason[reason.floor_char_boundary(reason.len().saturating_sub(ENDING_BYTES))..];
    let last_clause = ending.rsplit(": ").next().unwrap_or_default();
    match (Words::Reason.last_in(ending), Words::Client.last_in(ending)) {
        (Some(reason), client) if client < Some(reason) => Strength::Reason,
        (None, _) if Words::Outcome.are_in(message) => Strength::Outcome,
        (None, _) if Words::Relayed.are_in(reason) => Strength::Symptom,
        _ if Words::Reason.are_in(reason) && !Words::Client.are_in(last_clause) => Strength::Reason,
        (_, Some(_)) => Strength::Client,
        _ => Strength::Failure,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_rank_from_an_outcome_to_a_reason() {
        let rising = [
            "exit status 1",
            "Internal error occurred: unexpected response: 500",
            "query the ledger: dial tcp 192.0.2.7:5432: connection refused",
            "the ledger could not be balanced",
            "open /ledger: permission denied",
        ];
        let strengths = rising.map(|message| strength(None, message, Level::Error));
        assert!(strengths.is_sorted_by(|weaker, stronger| weaker < stronger), "{strengths:?}");
    }

    #[test]
    fn a_fatal_line_outweighs_a_reason_unless_it_only_blames_another() {
        assert_eq!(strength(None, "the ledger could not be balanced", Level::Fatal), Strength::Fatal);
        assert_eq!(strength(None, "waiting for the ledger: timeout", Level::Fatal), Strength::Client);
    }
}
