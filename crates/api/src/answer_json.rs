//! An answer's JSON, byte for byte as `serde_json` writes it.
//!
//! Serde escapes every key each time, which takes longer than solving a small case. So the usual answer is written
//! here, and serde is left whatever is rare.

use std::io::{self, Write};

use grundy_engine::{Answer, Basis, Move, Position};

pub(crate) fn write_answer(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let is_usual = |played: &Move| played.ends.is_none() && played.points == 0 && !played.again;
    if answer.score.is_some() || answer.basis != Basis::Exact || !answer.best_move.as_ref().is_none_or(is_usual) {
        return Ok(serde_json::to_writer(out, answer)?);
    }
    out.write_all(br#"{"winner":""#)?;
    out.write_all(answer.winner.name().as_bytes())?;
    out.write_all(br#"","grundy":"#)?;
    write_number(out, answer.grundy.map(|value| value.0))?;
    out.write_all(br#","score":null,"plies":"#)?;
    write_number(out, answer.plies)?;
    let Some(played) = &answer.best_move else { return out.write_all(br#","move":null,"basis":"exact"}"#) };
    out.write_all(br#","move":{"text":"#)?;
    write_text(out, &played.text)?;
    out.write_all(br#","to":"#)?;
    write_list(out, &played.to, |out, part| match part {
        Position::Tuple(rows) if rows.iter().all(is_text) => write_list(out, rows, write_position),
        _ => write_position(out, part),
    })?;
    out.write_all(br#","ends":null,"part":"#)?;
    write_number(out, Some(played.part))?;
    out.write_all(br#"},"basis":"exact"}"#)
}

fn is_text(position: &Position) -> bool {
    matches!(position, Position::Text(_))
}

#[inline]
fn write_number(out: &mut impl Write, number: Option<impl itoa::Integer>) -> io::Result<()> {
    match number {
        Some(number) => out.write_all(itoa::Buffer::new().format(number).as_bytes()),
        None => out.write_all(b"null"),
    }
}

#[inline]
fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    if text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        return Ok(serde_json::to_writer(out, text)?);
    }
    out.write_all(b"\"")?;
    out.write_all(text.as_bytes())?;
    out.write_all(b"\"")
}

fn write_position<W: Write>(out: &mut W, position: &Position) -> io::Result<()> {
    match position {
        Position::Text(text) => write_text(out, text),
        _ => Ok(serde_json::to_writer(out, position)?),
    }
}

fn write_list<W: Write>(
    out: &mut W,
    items: &[Position],
    write_item: impl Fn(&mut W, &Position) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

#[cfg(test)]
mod tests {
    use grundy_engine::{Ending, Nimber, Start, Winner};

    use super::*;

    #[test]
    fn every_kind_of_answer_is_written_as_serde_does() {
        let texts = (0..=0x100).filter_map(char::from_u32).map(|character| format!("a{character}"));
        let parts = ["[]", "-7", "'x'", r#"["43","\""]"#, r#"["a",[1]]"#, r#"{"set":["a"]}"#, "null"];
        let parts: Vec<Position> = parts.iter().map(|part| part.parse().unwrap()).collect();
        let plain = Move::in_part(&Start::sum([1, 2]), 1, parts, String::new());
        let mut moves = vec![Move::ending(0, Ending::Win, "end".to_owned()), plain.clone(), plain.clone()];
        (moves[1].points, moves[2].again) = (-3, true);
        moves.extend(texts.map(|text| Move::in_part(&Start::at(0), 0, Vec::new(), text)).chain([plain]));
        for played in moves.into_iter().map(Some).chain([None]) {
            let mut answers = [Answer::new(Winner::Draw), Answer::of_value(Nimber(0)), Answer::of_value(Nimber(!0))];
            (answers[0].score, answers[1].basis, answers[2].plies) = (Some(-1), Basis::Fits, Some(12));
            for answer in answers.into_iter().chain([Answer::new(Winner::First)]) {
                let (answer, mut written) = (answer.with_move(played.clone()), Vec::new());
                write_answer(&mut written, &answer).unwrap();
                assert_eq!(String::from_utf8(written).unwrap(), serde_json::to_string(&answer).unwrap());
            }
        }
    }
}
