//! The forms of the public types. What is read passes their constructors.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::object;
use crate::rules::Kind;
use crate::{Class, Flaw, Move, Position, Quotient, Rules, Solution, Span, Strategy};

gamecore::serde_as_text!(read Rules);
gamecore::serde_as_text!(write Flaw);

object!(Move, |mv, fields| {
    fields.value("index", &mv.index)?;
    fields.value("heap", &mv.size)?;
    fields.value("leaves", &mv.left)?;
});

object!(Solution, |solution, fields| {
    fields.solution(solution.position(), solution.values().is_none(), Some(solution))?;
});

object!(Span<'_>, |span, fields| {
    let totals = crate::sequence::Totals { max: span.max().get(), sum: span.sum() };
    fields.span(span.sequence.rules(), span.last, span.sequence.get(span.last), Some(totals))?;
});

object!(Strategy, |strategy, fields| {
    fields.text("game", Some(&strategy.rules))?;
    fields.period(Some(strategy.period()))?;
    fields.text("strategy", Some(format_args!("{strategy:#}")))?;
    fields.value("classes", &strategy.classes())?;
});

object!(Quotient, |quotient, fields| {
    fields.quotient(quotient, true)?;
});

/// Its words, with no list cut.
impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.kind() {
            // Its name would be read back as another game, or as none.
            Kind::Custom(_) => {
                Err(ser::Error::custom(format!("{self} is a custom rule, which has no text")))
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.heaps().serialize(serializer)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Heap {
    rules: Rules,
    size: u64,
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        let mut heaps = Vec::new();
        for Heap { rules, size } in Vec::deserialize(deserializer)? {
            heaps.extend_from_slice(
                Position::new(&rules, [size]).map_err(de::Error::custom)?.heaps(),
            );
        }
        Ok(Position::sorted(heaps))
    }
}
