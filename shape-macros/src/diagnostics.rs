//! Collects every mistake, to be reported in the order of the source.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::wording::nearest;

/// More than anyone reads, and few enough that a generated input cannot flood the compiler.
const MOST_REPORTED: usize = 100;

/// Limits in bytes: first on one quotation, or on the text between two, and then on a whole message.
const LONGEST_PIECE: usize = 400;
const LONGEST_MESSAGE: usize = 4000;

/// A range of the user's tokens.
#[derive(Clone, Copy)]
pub struct Location {
    pub start: Span,
    pub end: Span,
    /// The position of the first token in the input.
    pub order: u32,
}

impl Location {
    pub fn new(span: Span, order: u32) -> Location {
        Location {
            start: span,
            end: span,
            order,
        }
    }

    /// From the start of this location to the end of `last`.
    pub fn to(self, last: Location) -> Location {
        Location {
            end: last.end,
            ..self
        }
    }
}

/// Proof that a mistake has been reported. Code that receives one reports nothing more.
#[derive(Clone, Copy)]
pub struct Reported;

struct Diagnostic {
    location: Location,
    message: String,
    /// A second place that the message is about. Stable Rust has no notes, so it is shown as an error of its
    /// own.
    related: Option<(Location, String)>,
}

#[derive(Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    left_out: usize,
}

impl Diagnostics {
    pub fn error(&mut self, location: Location, message: impl Into<String>) -> Reported {
        self.report(location, message.into(), None)
    }

    pub fn report(
        &mut self,
        location: Location,
        message: String,
        related: Option<(Location, String)>,
    ) -> Reported {
        if self.list.len() < MOST_REPORTED {
            self.list.push(Diagnostic {
                location,
                message: shortened(message),
                related: related.map(|(location, note)| (location, shortened(note))),
            });
        } else {
            self.left_out += 1;
        }
        Reported
    }

    /// Reports the second of two things that cannot both be, and points at the first.
    pub fn clash(
        &mut self,
        second: Location,
        message: String,
        first: Location,
        name: &str,
    ) -> Reported {
        self.report(
            second,
            message,
            Some((first, format!("the other `{name}` is here"))),
        )
    }

    /// Reports that there is no `what` called `name`, with the nearest candidate or else `advice`.
    pub fn unknown<'a>(
        &mut self,
        location: Location,
        what: &str,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
        advice: &str,
    ) -> Reported {
        let near = if self.is_full() {
            None
        } else {
            nearest(name, candidates)
        };
        match near {
            Some(near) => self.error(
                location,
                format!("unknown {what} `{name}`; did you mean `{near}`?"),
            ),
            None => self.error(location, format!("unknown {what} `{name}`; {advice}")),
        }
    }

    pub fn len(&self) -> usize {
        self.list.len() + self.left_out
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Has the limit on errors been reached? Further errors are then only counted, so their messages are not worth building.
    pub fn is_full(&self) -> bool {
        self.list.len() == MOST_REPORTED
    }

    /// One `compile_error!` for each message.
    pub fn into_errors(mut self) -> impl Iterator<Item = TokenStream> {
        self.list
            .sort_by_key(|diagnostic| diagnostic.location.order);
        let rest = (self.left_out > 0).then(|| {
            let message = format!("and {} more errors in this module", self.left_out);
            (Location::new(Span::call_site(), 0), message)
        });
        let messages = self.list.into_iter().flat_map(|diagnostic| {
            [
                Some((diagnostic.location, diagnostic.message)),
                diagnostic.related,
            ]
        });
        messages.chain([rest]).flatten().map(|(location, message)| {
            let ends = [location.start, location.end].map(|span| Ident::new("_", span));
            syn::Error::new_spanned(quote!(#(#ends)*), message).into_compile_error()
        })
    }
}

/// Cuts the middle out of the names in a message that are too long to read, and keeps its advice.
fn shortened(message: String) -> String {
    fn without_middle(text: &str, longest: usize) -> String {
        if text.len() <= longest {
            return text.into();
        }
        let boundary = |from: usize| {
            (from..)
                .find(|&at| text.is_char_boundary(at))
                .unwrap_or(from)
        };
        format!(
            "{} .. {}",
            &text[..boundary(longest / 4)],
            &text[boundary(text.len() - longest / 2)..]
        )
    }
    if message.len() <= LONGEST_PIECE {
        return message;
    }
    let pieces = message
        .split_inclusive(['"', '`'])
        .map(|piece| without_middle(piece, LONGEST_PIECE));
    without_middle(&pieces.collect::<String>(), LONGEST_MESSAGE)
}
