//! Telling an SVG picture from a file that only has one inside, such as a web page.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::input;

/// How many bytes are looked at, at each end of a file.
const WINDOW: usize = 1 << 16;

/// Whether the file holds nothing, or is an XML document whose root is `svg`.
pub fn is_empty_or_svg(path: &Path) -> io::Result<bool> {
    let mut text = input::decoded(File::open(path)?)?;
    let mut read_on = |window: &mut Vec<u8>| text.by_ref().take(WINDOW as u64).read_to_end(window);
    let mut window = Vec::new();
    if read_on(&mut window)? == 0 {
        return Ok(true);
    }
    let head = String::from_utf8_lossy(&window).into_owned();
    let Some(root) = after_prolog(&head) else { return Ok(false) };
    let Some(name @ ("svg" | "svg:svg")) = tag_name(root) else { return Ok(false) };
    while read_on(&mut window)? > 0 {
        window.drain(..window.len().saturating_sub(WINDOW));
    }
    let tail = String::from_utf8_lossy(&window);
    let last_tag = before_comments(&tail).rsplit('<').next().unwrap_or_default();
    Ok(match last_tag.strip_suffix('>').map(str::trim_end) {
        Some(tag) if tag.strip_prefix('/') == Some(name) => true,
        // A picture of nothing is one tag.
        Some(tag) => tag.ends_with('/') && root[1..].starts_with(last_tag),
        None => false,
    })
}

/// `head` from its first element on, without the declarations and comments before that.
fn after_prolog(mut head: &str) -> Option<&str> {
    loop {
        head = head.trim_start();
        let end = if head.starts_with("<?") {
            "?>"
        } else if head.starts_with("<!--") {
            "-->"
        } else if head.starts_with("<!DOCTYPE svg") {
            // Illustrator declares entities inside it, in square brackets.
            if head.split_once('>')?.0.contains('[') { "]>" } else { ">" }
        } else {
            return Some(head);
        };
        head = head.split_once(end)?.1;
    }
}

fn tag_name(element: &str) -> Option<&str> {
    element.strip_prefix('<')?.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next()
}

/// `tail` without the comments and blanks at its end.
fn before_comments(mut tail: &str) -> &str {
    loop {
        tail = tail.trim_end();
        match tail.strip_suffix("-->").and_then(|open| open.rsplit_once("<!--")) {
            Some((before, _)) => tail = before,
            None => return tail,
        }
    }
}
