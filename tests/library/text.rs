//! The board readers: files as people save them, faults with their places, and limits.

use std::io::{self, Read};

use cuberoll::Rolls;
use cuberoll::board::Position;
use cuberoll::text::{self, Error, ErrorKind, Note};
use proptest::prelude::*;

/// Reads a whole text, and describes what it holds.
type Reader = fn(&mut dyn Read, &mut Vec<Note>) -> Result<String, Error>;

const EXCHANGE: Reader = |input, notes| {
    let (game, mut reader) = text::read_exchange(input, notes)?;
    let (mut moves, mut batch) = (String::new(), Rolls::new());
    while reader.read_batch(&mut batch)? {
        moves += &batch.to_string();
    }
    Ok(format!("{:?} {} {moves}", game.board().rows().collect::<Vec<_>>(), game.position()))
};
const DRAWING: Reader = |input, notes| {
    Ok(format!("{:?}", text::read_drawing(input, notes)?.grid().rows().collect::<Vec<_>>()))
};
const MAZE: Reader = |input, notes| {
    let maze = text::read_maze(input, notes)?;
    let ends: Vec<Position> = maze.starts.iter().chain(&maze.goals).map(|end| end.0).collect();
    Ok(format!(
        "{:?} {:?}",
        maze.grid.rows().collect::<Vec<_>>(),
        ends.iter().map(|at| (at.row, at.column)).collect::<Vec<_>>()
    ))
};

const CLEAN: [(Reader, &str, &str); 4] = [
    (
        EXCHANGE,
        "2 3 1 0 3\n0 -7 2147483647\n4 0 6\n1 3 4\n",
        "[[0, -7, 2147483647], [4, 0, 6]] row 1, column 0 ENS",
    ),
    (DRAWING, "2 3\nS # .\n. # E\n", "[[Start, Path, Blank], [Blank, Path, End]]"),
    (MAZE, "S 12 *\n# . G\n", "[[Free, Number(12), Wall], [Wall, Free, Free]] [(0, 0), (1, 2)]"),
    (MAZE, "SE1\n#.2\n", "[[Free, Free, Number(1)], [Wall, Free, Number(2)]] [(0, 0), (0, 1)]"),
];

fn read(reader: Reader, text: impl AsRef<[u8]>) -> (Result<String, String>, Vec<Note>) {
    let mut notes = Vec::new();
    (reader(&mut text.as_ref(), &mut notes).map_err(|error| error.to_string()), notes)
}

#[test]
fn saved_forms_read_as_the_clean_text() {
    let wide = |c: char| match c {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    for (reader, clean, want) in CLEAN {
        for text in [
            clean.to_owned(),
            format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
            clean.replace('\n', "\r"),
            clean.trim_end().to_lowercase(),
            format!("\n\n  {}", clean.replace(' ', "   ").replace('\n', " \n\t\n  ")),
            clean.replace(' ', "\t").replace('\n', "\t\t\n"),
            clean.replace(' ', "\u{A0}\u{200B}").replace('-', "−"),
            clean.chars().map(wide).collect(),
            clean.replace(' ', "、").replace('.', "。"),
            clean.replace(' ', ",\t"),
            format!(";;;\n;{}", clean.replace(' ', ";").replace('\n', ";;\r\n;")),
        ] {
            assert_eq!(read(reader, &text), (Ok(want.into()), Vec::new()), "{text:?}");
        }
    }
}

#[test]
fn titles_are_skipped_with_a_note_and_a_legacy_encoding_is_refused() {
    let (cp949, gbk): (&[u8], &[u8]) =
        (b"\xBF\xB9\xC1\xA6 \xC0\xD4\xB7\xC2 1", b"\xCA\xBE\xC0\xFD\x81\x40");
    for (reader, clean, want) in CLEAN {
        for title in [b"Example 1,,", "예제 입력 1".as_bytes(), "示例".as_bytes(), b"Set A"] {
            let (result, notes) = read(reader, [b"\n", title, b"\r\n", clean.as_bytes()].concat());
            assert_eq!(result, Ok(want.into()));
            assert!(matches!(&notes[..], [Note::Title(spot)] if spot.line() == 2), "{notes:?}");
        }
        for title in [cp949, gbk] {
            let (result, _) = read(reader, [title, b"\n", clean.as_bytes()].concat());
            assert!(
                result == Ok(want.into()) || result.is_err_and(|error| error.starts_with("1:"))
            );
        }
    }
}

#[test]
fn each_fault_has_its_place_and_cause() {
    for (reader, text, place, cause) in [
        (EXCHANGE, "", "1:1", "the end of the input"),
        (EXCHANGE, "0 0 0 0 0", "1:1", "rows"),
        (EXCHANGE, "1 2 1 0 1\n0 1\n1", "1:5", "from 0 to 0"),
        (EXCHANGE, "1 2 0 0 1\n0 2147483648\n1", "2:3", "`2147483648`"),
        (EXCHANGE, "1 2 0 0 1\n0 1.5\n1", "2:3", "`1.5`"),
        (EXCHANGE, "1 2 0 0 1\n0", "2:2", "the end of the input"),
        (EXCHANGE, "1 2 0 0 2\n0 1\n1 5", "3:3", "`5`"),
        (EXCHANGE, "1 2 0 0 2\n0 1\n1", "3:2", "move 2 of the 2"),
        (EXCHANGE, "1 2 0 0 1\n0 1\n1 2", "3:3", "no more than the 1"),
        (EXCHANGE, "1 2 0 0 2\n0 1\n1 E", "3:3", "cannot be mixed"),
        (EXCHANGE, "1 2 0 0 0\n0,,1", "2:4", "empty cell"),
        (EXCHANGE, "1 2 0 0 0\n0,5;1", "2:4", "commas and semicolons"),
        (EXCHANGE, "1\0 \0", "1:2", "UTF-16"),
        (EXCHANGE, "100000 100000 0 0 0", "1:8", "limit of 268435456"),
        (DRAWING, "2\nS #\n? E", "3:1", "`?`"),
        (DRAWING, "S#E\n..", "2:3", "ends after cell 2"),
        (DRAWING, "S#\n..E", "2:3", "more cells"),
        (DRAWING, "3\nS#E\n...", "1:1", "2 by 3"),
        (DRAWING, "Sx#E", "1:2", "`x`"),
        (DRAWING, "4000000000\nSE", "1:1", "limit"),
        (DRAWING, "\u{1B}[2J", "1:1", "U+001B"),
        (MAZE, "..x..\nS...G", "1:3", "`x`"),
        (MAZE, "S\t\t.\tG", "1:4", "empty cell"),
        (MAZE, ".,.,\n,S,G", "2:5", "empty cells"),
        (MAZE, "S..\n. . G", "2:3", "separator"),
        (MAZE, "S -1 G", "1:3", "`-1`"),
        (MAZE, "S 4294967296 G", "1:3", "4294967295"),
    ] {
        let message = read(reader, text).0.unwrap_err();
        assert!(
            message.starts_with(&format!("{place}: ")) && message.contains(cause),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn a_row_of_the_wrong_length_is_refused_and_a_free_layout_is_read() {
    for (board, line) in [
        ("\n1 2\n3 4 5 6\n", Some(2)),
        ("\n1 2 3\n4 5\n", Some(3)),
        ("\n1 2 3\n4 5 6 1\n", Some(3)),
        ("\n1 2\n3 4\n5 6\n", Some(2)),
        (" 1 2 3 4 5 6 ", None),
        ("\n1 2 3 4 5 6\n", None),
        ("\n1\n2\n3\n4\n5\n6\n", None),
    ] {
        let error = read(EXCHANGE, format!("2 3 0 0 2{board}1 1")).0.err();
        let names = |line: u32| {
            error.as_ref().unwrap().starts_with(&format!("{line}:"))
                && error.as_ref().unwrap().contains(&format!("row {}", line - 1))
        };
        assert!(line.map_or(error.is_none(), names), "{board:?}: {error:?}");
    }
}

#[test]
fn a_spot_shows_a_short_clean_part_of_a_long_line() {
    let error =
        format!("{}\u{7}{}", "Ｎ".repeat(500_000), "E".repeat(100)).parse::<Rolls>().unwrap_err();
    let spot = error.spot().unwrap();
    assert_eq!(spot.excerpt(), format!("…{}\u{FFFD}{}…", "Ｎ".repeat(40), "E".repeat(40)));
    assert_eq!((spot.column(), &spot.excerpt()[spot.span()]), (500_001, "\u{FFFD}"));

    let drawing =
        text::read_drawing("Title\r\n\r\nS, #\r\n., Ｅ".as_bytes(), &mut Vec::new()).unwrap();
    let spot = drawing.spot(Position::new(1, 1)).unwrap();
    assert_eq!((spot.to_string().as_str(), &spot.excerpt()[spot.span()]), ("4:4", "Ｅ"));
}

#[test]
fn endless_input_meets_a_limit() {
    for (reader, start, byte) in
        [(EXCHANGE, "", b'0'), (EXCHANGE, "", b'a'), (MAZE, "S ", b'1'), (MAZE, "", b'.')]
    {
        let error =
            reader(&mut start.as_bytes().chain(io::repeat(byte)), &mut Vec::new()).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::OverLimit { .. }), "{error}");
    }
    assert!(read(DRAWING, "Title\n".repeat(101) + "SE").0.unwrap_err().contains("100 title lines"));
    assert!(read(DRAWING, "Title\n".repeat(100) + "SE").0.is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_text_gives_a_value_or_a_printable_place(
        sample in 0..CLEAN.len(),
        edits in prop::collection::vec((0..14_usize, any::<u8>()), 1..4),
    ) {
        let (reader, clean, _) = CLEAN[sample];
        let mut text = clean.as_bytes().to_vec();
        for (place, byte) in edits {
            text.insert(place % text.len(), byte);
        }
        if let Err(error) = reader(&mut &text[..], &mut Vec::new()) {
            let spot = error.spot().unwrap();
            prop_assert!(spot.excerpt().get(spot.span()).is_some());
            let shown = error.to_string() + spot.excerpt();
            prop_assert!(!shown.contains(char::is_control));
        }
    }
}

#[test]
fn a_maze_lists_every_goal_row_by_row() {
    let goals = [(0, 1), (0, 2), (1, 0), (1, 2)].map(|(row, column)| Position::new(row, column));
    for file in ["SGE\ng.e\n", "S,G,E\ng,.,e\n", r#"[["S", "G", "E"], ["g", ".", "e"]]"#] {
        let maze = text::read_maze(file.as_bytes(), &mut Vec::new()).unwrap();
        assert_eq!(maze.goal_cells, goals);
        assert_eq!(maze.goals.len(), 2);
    }
    let mut rows = text::GridText::default();
    rows.push_row("SGE").unwrap();
    rows.push_row("g.e").unwrap();
    assert_eq!(rows.into_maze().unwrap().goal_cells, goals);
}
