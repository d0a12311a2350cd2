//! The proof search.
//!
//! Every solved position yields a *carrier*: empty cells inside which the winner wins, even if all
//! the others are the loser's. Each file that makes or changes a carrier begins with the reason why
//! that stays true.
//!
//! | part | job |
//! |---|---|
//! | `question` | turns what is asked about a position into positions to solve |
//! | `backend` | picks the word for the board's size; only what lies behind it is generic |
//! | `store` | what outlives a question: the table, the library of wins and the trace |
//! | `worker` | one thread's search, and its looks at positions for the player's tree |
//! | `record` | writes the lemmas of a proof from the trace |

mod allowance;
mod backend;
mod branches;
mod context;
mod estimate;
mod half;
mod node;
mod question;
mod record;
mod step;
mod store;
mod threats;
mod worker;
mod zone;

pub(crate) use backend::{Backend, Contents, Entry, EntryValue, Settled, Start, backend};
pub(crate) use branches::Branch;
pub(crate) use node::Numbers;
pub(crate) use question::{Goal, Question, Watcher, known};
pub(crate) use record::{Evidence, ProofWriter};
pub(crate) use store::{Key, Mark, Why, lock};
pub(crate) use worker::{Appraisal, FOCUS, IMPATIENCE, Scout};
