//! Indenting and breaking lines of C++.

const WIDTH: usize = 120;
/// A break that leaves less than this on a line gains too little.
const SHORTEST: usize = 30;

pub type Lines = Vec<String>;

pub fn indented(lines: Lines) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

/// `head {`, the lines, and `}` with `tail` after it.
pub fn block(head: &str, body: Lines, tail: &str) -> Lines {
    let head = if head.is_empty() { "{".to_owned() } else { format!("{head} {{") };
    [head].into_iter().chain(indented(body)).chain([format!("}}{tail}")]).collect()
}

pub fn text_of(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        let (mut rest, own) = (line.trim_start(), line.len() - line.trim_start().len());
        let mut indent = own;
        while let Some(at) = break_in(rest, WIDTH.saturating_sub(indent).max(2 * SHORTEST)) {
            text.extend([&" ".repeat(indent), &rest[..at], "\n"]);
            (rest, indent) = (&rest[at + 1..], own + 8);
        }
        text.extend([&" ".repeat(indent), rest, "\n"]);
    }
    text
}

/// The space at which to break a line that is too long: within as few brackets as can be, and then as late.
fn break_in(line: &str, width: usize) -> Option<usize> {
    if line.len() <= width || line.starts_with("//") {
        return None;
    }
    let (bytes, mut best) = (line.as_bytes(), None);
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            _ if is_quoted => (is_quoted, is_escaped) = (is_escaped || byte != b'"', !is_escaped && byte == b'\\'),
            b'"' => is_quoted = true,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            b' ' if at >= SHORTEST && (at <= width || best.is_none()) => {
                let is_joint = b",;{".contains(&bytes[at - 1])
                    || [" ? ", " : ", " && ", " || ", " + "].iter().any(|it| line[at..].starts_with(it));
                // A lambda's body is best kept together.
                let cost = depth - i32::from(bytes[at - 1] == b'{');
                best = if is_joint && best.is_none_or(|(least, _)| cost <= least) { Some((cost, at)) } else { best };
            }
            _ => {}
        }
    }
    best.map(|(_, at)| at)
}

/// The same code without its comments, and with only the spaces that keep tokens apart.
pub fn squeezed(code: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || "_\"'".contains(letter);
    let is_sign = |letter: char| !is_word(letter) && !"(){}[],;".contains(letter);
    let (mut text, mut is_continued) = (String::new(), false);
    for line in code.lines().map(str::trim) {
        if is_continued || line.starts_with('#') {
            is_continued = line.ends_with('\\');
            text.extend([if text.ends_with('\n') { "" } else { "\n" }, line, "\n"]);
            continue;
        }
        let (mut quote, mut is_escaped, mut is_apart) = (None, false, true);
        for (at, letter) in line.char_indices() {
            match quote {
                Some(mark) => {
                    quote = quote.filter(|_| is_escaped || letter != mark);
                    is_escaped = !is_escaped && letter == '\\';
                }
                None if line[at..].starts_with("//") => break,
                None if letter == ' ' => {
                    is_apart = true;
                    continue;
                }
                None => {
                    let is_glued = |last| is_word(last) && is_word(letter) || is_sign(last) && is_sign(letter);
                    text.extend((is_apart && text.ends_with(|last| last != '\n' && is_glued(last))).then_some(' '));
                    (quote, is_apart) = (Some(letter).filter(|it| "\"'".contains(*it)), false);
                }
            }
            text.push(letter);
        }
        text.extend((!text.ends_with('\n')).then_some('\n'));
    }
    text
}
