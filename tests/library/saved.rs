//! Files as people and programs save them, and the ones that could mean two things.

use std::io::{self, Read};

use cuberoll::text::{self, Error, MoveReader, Note};
use cuberoll::{Roll, Rolls};
use rand::RngExt;

use crate::model;

type Reader = fn(&mut dyn Read, &mut Vec<Note>) -> Result<String, Error>;

fn drain(mut reader: MoveReader<impl Read>) -> Result<String, Error> {
    let (mut moves, mut batch) = (String::new(), Rolls::new());
    while reader.read_batch(&mut batch)? {
        moves += &batch.to_string();
    }
    Ok(moves)
}

const MOVES: Reader = |input, notes| drain(text::read_moves(input, false, notes)?);
const EXCHANGE: Reader = |input, notes| {
    let (game, moves) = text::read_exchange(input, notes)?;
    Ok(format!("{game:?} {}", drain(moves)?))
};
const DRAWING: Reader =
    |input, notes| Ok(format!("{:?}", text::read_drawing(input, notes)?.grid()));
const MAZE: Reader = |input, notes| {
    let maze = text::read_maze(input, notes)?;
    let ends: Vec<_> = maze.starts.iter().chain(&maze.goals).map(|end| end.0).collect();
    Ok(format!("{:?} {ends:?}", maze.grid))
};

/// Gives at most so many bytes a read.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

/// The result and the notes, which are the same however the text is cut into reads.
#[track_caller]
fn read(reader: Reader, text: impl AsRef<[u8]>) -> (Result<String, String>, String) {
    let [whole, by_bytes, by_pieces] = [u64::MAX, 1, 1013].map(|step| {
        let mut notes = Vec::new();
        let result = reader(&mut Trickle(text.as_ref(), step), &mut notes);
        let notes = notes.iter().map(|note| format!("{}: {note}", note.spot())).collect();
        (result.map_err(|error| error.to_string()), notes)
    });
    assert!(whole == by_bytes && whole == by_pieces, "{whole:?} or {by_bytes:?}");
    whole
}

#[track_caller]
fn assert_same(reader: Reader, clean: &str, note: &str, texts: &[&str]) {
    let want = read(reader, clean).0.unwrap();
    for text in texts {
        let (got, notes) = read(reader, text);
        assert_eq!(got.as_ref(), Ok(&want), "{text:?}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text:?}: {notes}");
    }
}

#[track_caller]
fn assert_refused(reader: Reader, says: &str, texts: &[&str]) {
    for text in texts {
        let got = read(reader, text).0;
        assert!(got.as_ref().is_err_and(|error| error.contains(says)), "{text:?}: {got:?}");
    }
}

#[test]
fn moves_may_be_quoted_listed_fenced_or_counted() {
    let quietly = [
        "['E', 'N', 'N', 'W']",
        "(1, 3, 3, 2)",
        "“ENNW”",
        "[\n \"east\",\n \"north\", \"north\", \"west\",\n]\n",
        "→↑ ↑ ←",
        "east north north west\x1A",
        "```text\nENNW\n```\n",
        "sep=;\r\nE;N;N;W\r\n\x1A",
    ];
    assert_same(MOVES, "ENNW", "", &quietly);
    assert_same(MOVES, "ENNW", "title", &["Moves\nE\nN\nN\nW", "\"direction\"\n1\n3\n3\n2"]);
    assert_same(MOVES, "ENNW", "count", &["4\nEast\nNorth\nNorth\nWest\n", "Rolls\n4\n\nRUUL"]);
    assert_same(MOVES, "ENNW", "index", &[",0\n0,E\n1,N\n2,N\n3,W", ",move\n0,1\n1,3\n2,3\n3,2\n"]);
    assert_same(MOVES, "SENNW", "", &["4\n1\n3\n3\n2", "4 1 3 3 2", "4\n1\n3 3 2"]);
    assert_refused(MOVES, "count", &["5\nEast\nNorth\n", "1\nEN"]);
    assert_refused(MOVES, "closing", &["['E', 'N'", "\"ENN"]);
    assert_refused(MOVES, "index", &[",0\n0,E\n2,N", ",0\n0,1\n12"]);
    let mistyped = ["Nort\nEast", "Nort, Est\nE", "NEX SWX\nE", "Moves: 1 2 3\n4", "R' U'", "E]"];
    assert_refused(MOVES, "1:", &mistyped);
    assert_refused(MOVES, "2:1", &["move\nabout 1\n3", "My game\n#DIV/0!\n3"]);
    assert_refused(MOVES, "only a title", &["hello world\n"]);
    assert_refused(MOVES, "U+001A", &["EN\x1AW"]);
}

#[test]
fn boards_may_be_quoted_listed_or_printed_by_numpy() {
    let mazes = [
        "\"S\",\".\",\"#\"\n\".\",\".\",\"G\"\n",
        "\"S.#\"\n\"..G\"",
        "\"S,.,#\"\n\".,.,G\"",
        "[\"S.#\", \"..G\"]",
        "[\n  'S . #',\n  '. . G',\n]",
        "[['S', '.', '#'],\n ['.', '.', 'G']]",
        "[['S' '.'\n  '#']\n ['.' '.'\n  'G']]",
        "array([['S', '.', '#'],\n       ['.', '.', 'G']], dtype='<U1')",
        "```\nS.#\n..G\n```",
        "sep=;\nS;.;#\n.;.;G\n\x1A",
    ];
    assert_same(MAZE, "S.#\n..G", "", &mazes);
    assert_same(MAZE, "S.#\n..G", "size", &["2 3\nS.#\n..G", "2,3\nS . #\n. . G"]);
    let frames = [
        ",0,1,2\n0,S,.,#\n1,.,.,G",
        "   0  1  2\n0  S  .  #\n1  .  .  G",
        "\"\";\"a\";\"b\";\"c\"\n\"0\";S;.;#\n\"1\";.;.;G",
    ];
    assert_same(MAZE, "S.#\n..G", "header", &frames);
    let numbers = [
        "1.000000000000000000e+00 9.000000000000000000e+01\n2.0 3e0",
        "[[ 1. 90.]\n [ 2.  3.]]",
        "[(1, 90), (2, 3)]",
        "\"1\",\"90\"\n\"2\",\"300e-2\"",
    ];
    assert_same(MAZE, "1 90\n2 3", "", &numbers);
    assert_same(MAZE, "S 10 20 G", "", &["S 10, 20 G", "S,10 20,G", "S,10,20,G"]);
    assert_same(DRAWING, "S#\n.E", "", &["2\n[\"S#\", \".E\"]", "[[\"S\",\"#\"],[\".\",\"E\"]]"]);
    let games = [
        "\"1\",\"2\",\"0\",\"0\",\"2\"\n\"0\",\"-7\"\n\"1\",\"2\"",
        "1 2 0 0 2\n0.0 -7e0\n['E', 'W']",
    ];
    assert_same(EXCHANGE, "1 2 0 0 2\n0 -7\n1 2", "", &games);
}

#[test]
fn titles_are_skipped_and_mistyped_rows_are_not() {
    let titles = [
        "Sample Input #1",
        "Example 1.",
        "A maze",
        "# level 1",
        "[입력]",
        "输入样例#1",
        "**Case #2:**",
        "--- maze.txt ---",
    ];
    for (reader, clean) in [
        (MAZE, "S . # .\n. . G ."),
        (MAZE, "2 2\nS.\n.G"),
        (DRAWING, "2\nS#\n.E"),
        (EXCHANGE, "1 1 0 0 0\n5"),
        (MOVES, "EN"),
    ] {
        for title in titles {
            assert_same(reader, clean, "1:1: skipped", &[&format!("{title}\n{clean}")]);
        }
    }
    let mistyped =
        ["..xx..", "Sxyz.G", "#wall#", ".xyzw.", "Sample ..#", "ooooox", "······", "abc..."];
    for row in mistyped {
        assert_refused(MAZE, "1:", &[&format!("{row}\nS....G")]);
    }
    for row in [
        "S foo G",
        "# foo .",
        "1 nan 3",
        "inf,1,1",
        "Start,1,1",
        "XX 1 1",
        "XX XX 1",
        "inf\tnan\t1",
    ] {
        assert_refused(MAZE, "1:", &[&format!("{row}\nS 1 G"), &format!("{row}\nXX 1 1\nS 1 G")]);
    }
    assert_refused(MAZE, "3:", &["Level 1\n2 3\nXX 1 1\nS 1 G"]);
    assert_refused(EXCHANGE, "1:", &["XX 1 0 0 0\n1 1 0 0 0\n5"]);
    for line in [
        "Moves:NESW",
        "moves=NESW",
        "Moves: 1 3",
        "Moves 1",
        "step1:north",
        "Forward, Back",
        "Go >>^",
    ] {
        assert_refused(MOVES, "1:", &[&format!("{line}\nE")]);
    }
}

#[test]
fn what_could_mean_two_things_does_not_pass_in_silence() {
    let separators = [
        "S\t1,000\tG",
        "1,0 9,0",
        "S;1 000;G",
        "S,1\u{A0}000,G",
        "\"S\",\"1,000\",\"G\"",
        "\"1,000\",2",
    ];
    assert_refused(MAZE, "separator", &separators);
    assert_refused(MAZE, "thousands", &["S 1.000 G"]);
    assert_refused(MAZE, "expected a cell", &["S 1.5 G", "S 1e-1 G", "S 1e10 G", "[[1 2 ... 9]]"]);
    assert_refused(MAZE, "empty cell", &["S \"\" G"]);
    assert_refused(MAZE, "2 by 3", &["3 2\nS.#\n..G"]);
    assert_refused(
        MAZE,
        "expected",
        &["[[1, 2], [3, 4]", "[\"S.G]", "\"S\"G .", "[[1], []]", ",0,1\n0,S,.\n2,.,G"],
    );
    assert_refused(MAZE, "as a header does", &["0 1 2\nS 9 G", "0,1\nS,G"]);
    assert_refused(MAZE, "as an index does", &["0 S\n1 9\n2 G"]);
    assert_refused(MAZE, "size of the rest", &["2 2\nS 9\n9 G"]);
    assert_same(MAZE, "[[0, 1, 2], ['S', 9, 'G']]", "size", &["2 3\n0 1 2\nS 9 G"]);
    assert!(read(MAZE, "0 1\nS G").0.is_ok());
    let twelve = ["1 2 3 4 ".repeat(3), "1\n".repeat(12), "1".repeat(12) + "\n2"];
    twelve
        .iter()
        .for_each(|moves| assert_refused(MOVES, "their count", &[&format!("12\n{moves}")]));
    assert_same(MOVES, "EWNS", "", &["12\n34"]);
    assert_same(MOVES, "EWNSE", "count", &["5\n1 2 3 4 1"]);
}

#[test]
fn a_digit_above_just_that_many_moves_may_be_their_count() {
    assert_refused(MOVES, "their count", &["4\n1 3 3 2", "4\n1332\n", "2\n1,3", "4\n13\n32\n"]);
    assert_same(MOVES, "EN", "", &["1\n3\n"]);
    assert_same(MOVES, "WENS", "", &["2\n1 3\n4", "2\n134"]);
    // Each way out that the message offers.
    assert_same(MOVES, "ENNW", "", &["1 3 3 2"]);
    assert_same(MOVES, &format!("EW{}", "N".repeat(12)), "", &["12 3 3 3 3 3 3 3 3 3 3 3 3"]);
}

#[test]
fn a_header_is_refused_unless_it_is_known() {
    for gap in [",", ";", "\t", " ", ", ", "   "] {
        let spaced = |text: &str| text.replace(',', gap);
        for text in [
            "step,move\n1,1\n2,3\n3,4",
            "game,move\n1,2\n1,4\n2,1",
            "\"step\",\"move\"\n1,1\n2,3",
            "# step,move\n1,1\n2,3",
            "My game\nstep,move\n1,1\n2,3",
            "\"move\"\n\"1\",1\n\"2\",3",
        ] {
            assert_refused(MOVES, "a header", &[&spaced(text)]);
        }
        for header in ["row,left,mid,right", "aa,bb,cc", ",aa,bb,cc", "Costs\nid,aa,bb,cc"] {
            let text = format!("{header}\n1,5,5,5\n2,5,5,5\n3,5,5,5");
            assert_refused(MAZE, "a header", &[&spaced(&text)]);
        }
        assert_refused(
            EXCHANGE,
            "in that order",
            &[&spaced("width,height,xx,yy,moves\n2,1,0,0,0\n5,5")],
        );
        let named = spaced("ROWS,COLUMNS,ROW,COLUMN,COUNT\n1,2,0,0,0\n5,5");
        assert_same(EXCHANGE, "1 2 0 0 0\n5 5", "title", &[&named]);
    }
    assert_refused(
        MOVES,
        "a header",
        &[
            "step no move code\n1 1\n2 3",
            ",move\n1,1\n2,3",
            ",step,move\n0,1,1\n1,2,3",
            "step;move\n1,1",
        ],
    );
    assert_refused(
        MAZE,
        "a header",
        &[",index,aa\n0,7,S\n1,8,G", "    aa  bb\n7    5   5\n3    5   5"],
    );
    assert_refused(MAZE, "1:", &["# row aa bb\n1 5 5\n2 5 5", "Row no  Col aa\n7  5\n3  5"]);
    assert_same(MAZE, "S..G", "title", &["Date: 2024\nS..G", "My maze\n\"\",\"\"\nS..G"]);
    assert_refused(MAZE, "as a header does", &["0\t1\n5\t5\n5\t5"]);

    for clean in ["5,1,5,5\n5,5,5,5", "S . #\n. . G", "5 1 5\n5 5 5", "S.#\n..G"] {
        for title in ["Sample Input #1", "My maze", "My maze,,", "예제 입력 1"] {
            assert_same(MAZE, clean, "title", &[&format!("{title}\n{clean}")]);
        }
    }
    assert_same(MAZE, "S . #", "title", &["Level 1, easy\nS,.,#"]);
    assert_same(MAZE, "S . #\n. . G", "title", &["My little maze\nS . #\n. . G"]);
    assert_same(MOVES, "ENS", "title", &["Test input\n1 3 4", "Moves\n1,3,4", "Example 1\n1 3\n4"]);
}

#[test]
fn a_row_with_a_comment_or_a_label_is_no_title() {
    for row in
        [". . . # top row", "5 5 5 // top row", "5 5 5#top row", "Top row: # # #", "maze = S . ."]
    {
        assert_refused(MAZE, "1:", &[&format!("{row}\nS # G\n. # .")]);
    }
    for row in ["555 top row", "#5# the top", "S5G#top row", "My maze: 5#5"] {
        assert_refused(MAZE, "1:", &[&format!("{row}\nS#G\n.#.")]);
    }
    assert_refused(DRAWING, "1:", &["S # # # top row\n. . E"]);
    assert_refused(EXCHANGE, "1:", &["Sample Input: 1 6 0 0 0\n1 1 0 0 0 5"]);
}

#[test]
fn only_a_call_that_keeps_the_rows_is_dropped() {
    assert_same(MAZE, "5 2\n3 4", "", &["np.array([[5, 2], [3, 4]])", "tensor([[5, 2], [3, 4]])"]);
    assert_refused(MAZE, "the call", &["np.flipud([[1, 2], [3, 4]])", "reversed(['S.', '.G'])"]);
    assert_refused(MAZE, "close the array", &["np.array([[5, 2], [3, 4]] * 2)"]);
}

#[test]
fn an_exchange_board_reads_alike_in_lines_of_any_length() {
    let mut rng = model::rng(12);
    for range in [0..10, -20..1200, i32::MIN..i32::MAX] {
        let numbers: Vec<String> =
            (0..70 * 90).map(|_| rng.random_range(range.clone()).to_string()).collect();
        let game = |per_line: usize, gap: &str, end: &str| {
            let lines: String = numbers.chunks(per_line).map(|line| line.join(gap) + end).collect();
            format!("70 90 0 0 1{end}{lines}1{end}")
        };
        let forms =
            [game(1, "", "\n"), game(1, "", "\r\n"), game(2, ",", "\n"), game(11, " ", "\r\n")];
        assert_same(EXCHANGE, &game(90, " ", "\n"), "", &forms.each_ref().map(String::as_str));
        assert_refused(
            EXCHANGE,
            "6303:1",
            &[&(game(1, "", "\n") + "x"), &(game(1, "", "\r\n") + "x")],
        );
    }
    let short_row = format!("99 2 0 0 0\n{}1\n{}", "1 2\n".repeat(50), "1 2\n".repeat(48));
    assert_refused(EXCHANGE, "row 51", &[&short_row]);
}

#[test]
fn several_test_cases_are_named_as_that() {
    let game = "1 2 0 0 1\n0 1\n1\n";
    assert_refused(
        EXCHANGE,
        "batch",
        &[&game.repeat(2), &format!("2\n{game}{game}"), &format!("{game}Case #2\n{game}")],
    );
    assert_refused(
        MAZE,
        "batch",
        &[
            "S.\n.G\n\nS..G",
            "1 3\nS.G\n1 3\nS.G",
            "Case 1\nS.G\nCase 2\nS.G",
            "2\n1 3\nS.G\n1 3\nS.G",
        ],
    );
    assert_refused(
        DRAWING,
        "batch",
        &["1 2\nSE\n1 2\nSE", "2\n1 2\nSE\n1 2\nSE", "[\"SE\"]\n[\"SE\"]"],
    );
    assert_refused(MOVES, "batch", &["2\nEN\n2\nWS", "[1]\n[2]", "```\nE\n```\n```\nN\n```"]);
    assert!(!read(MAZE, "1 2 3\n4 5 6\n7 8").0.unwrap_err().contains("batch"));
}

#[test]
fn texts_larger_than_a_buffer_read_alike_in_every_form() {
    let mut rng = model::rng(11);
    let rows: Vec<Vec<u32>> =
        (0..130).map(|_| (0..410).map(|_| rng.random_range(0..1200)).collect()).collect();
    let spelled =
        |cell: fn(&u32) -> String, gap: &str, row: fn(usize, String) -> String| -> String {
            let cells =
                |cells: &Vec<u32>| cells.iter().map(cell).collect::<Vec<String>>().join(gap);
            rows.iter().map(cells).enumerate().map(|(index, text)| row(index, text)).collect()
        };
    let clean = spelled(u32::to_string, " ", |_, row| row + "\n");
    let numbers = rows.iter().flatten().map(|number| format!("Number({number})"));
    assert!(read(MAZE, &clean).0.unwrap().contains(&numbers.collect::<Vec<String>>().join(", ")));
    let quoted = spelled(|cell| format!("\"{cell}.0\""), ";", |_, row| row + "\r\n");
    assert_same(
        MAZE,
        &clean,
        "",
        &[&quoted, &format!("{rows:#?}"), &spelled(u32::to_string, ",", |_, row| row + "\r")],
    );
    let header: String = (0..410).map(|column| format!(",{column}")).collect();
    let frame = spelled(u32::to_string, ",", |index, row| format!("\n{index},{row}"));
    assert_same(MAZE, &clean, "header", &[&(header + &frame)]);
    let game = |board: &str| format!("130 410 0 0 1\n{board}E");
    assert_same(EXCHANGE, &game(&clean), "", &[&game(&quoted), &game(&clean.replace(' ', "\t"))]);

    let rolls = model::random_rolls(40_000, 11);
    let words: Vec<&str> =
        rolls.iter().map(|&roll| ["east", "west", "north", "south"][roll as usize]).collect();
    let letters: String = rolls.iter().map(Roll::to_string).collect();
    assert_same(MOVES, &letters, "", &[&format!("{words:?}"), &format!("```\n{letters:?}\n```")]);
    assert_same(MOVES, &letters, "count", &[&format!("40000\n{}", words.join("\n"))]);
}
