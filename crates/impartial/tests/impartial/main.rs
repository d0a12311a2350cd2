//! The library against brute force and against published facts.

mod engine;
mod files;
mod misere;
mod nimbers;
mod oracle;
mod periods;
mod positions;
mod rules;
mod saltus;
mod strategies;
mod typing;
mod values;
