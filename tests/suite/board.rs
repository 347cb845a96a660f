//! `Board`: building, reading back, printing and advancing.

use fastrand::Rng;
use hashlife::{BigUint, Board, Cancel, Control, ErrorKind};

use crate::common::{Cells, NaiveGrid, NaiveRule};

const START: &str = "------*-/----*-**/----*-*-/----*---/--*-----/*-*-----";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn after(text: &str, generations: impl hashlife::Integer) -> Board {
    let mut board = board(text);
    board.advance(generations).unwrap();
    board
}

#[test]
fn the_six_by_eight_board_settles_into_a_block() {
    assert_eq!(
        after(START, 1).to_string(),
        "-----***\n------**\n---**-**\n---*-*--\n-*-*----\n-*------\n"
    );
    let block = board("--------/--------/--------/--------/--**----/--**----");
    assert_ne!(after(START, 13), block);
    for generations in [14, 15, 10_u64.pow(18)] {
        assert_eq!(after(START, generations), block);
    }
    assert_eq!(after(START, BigUint::from(3_u32).pow(10_000)), block);
}

#[test]
fn random_boards_follow_the_naive_simulator() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let grid = NaiveGrid::random_plane(&mut rng, 40);
        let rows_of = |cells: &Cells| -> Vec<Vec<bool>> {
            let row = |y| {
                (0..grid.width).map(move |x| cells.contains(&(grid.left() + x, grid.top() + y)))
            };
            (0..grid.height).map(|y| row(y).collect()).collect()
        };
        let mut cells = grid.random_fill(&mut rng, 0.4);
        let mut board = Board::from_rows(rows_of(&cells)).unwrap();
        for generations in [0, 1, rng.u64(..40)] {
            cells = NaiveRule::life()
                .on_grid(grid)
                .advance(&cells, 0, generations);
            board.advance(generations).unwrap();
            let rows = rows_of(&cells);
            assert_eq!(board.to_rows(), rows);
            let (x, y) = (rng.usize(..board.width()), rng.usize(..board.height()));
            assert_eq!(board.get(x, y), Some(rows[y][x]));
            assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        }
    }
}

#[test]
fn boards_may_be_empty_or_one_cell_wide() {
    for (height, text) in [(0, ""), (1, "\n"), (3, "\n\n\n")] {
        let mut empty = Board::from_rows(vec![[false; 0]; height]).unwrap();
        empty.advance(5).unwrap();
        assert_eq!(
            (empty.width(), empty.height(), empty.get(0, 0)),
            (0, height, None)
        );
        assert_eq!((empty.to_string().as_str(), &empty), (text, &board(text)));
    }
    assert_eq!(after("*", 1), board("-"));
    assert_eq!(after("*****", 1), board("-***-"));
    assert_eq!(after("*/*/*/*/*", 2), board("-/-/*/-/-"));
    assert_ne!(board("--"), board("-/-"));
}

#[test]
fn rows_come_in_many_forms() {
    let expected = board("*-/-*");
    let bytes = vec![vec![1_u8, 0], vec![0, 1]];
    assert_eq!(Board::from_rows([[1, 0], [0, 1]]).unwrap(), expected);
    assert_eq!(Board::from_rows(&bytes).unwrap(), expected);
    assert_eq!(
        Board::from_rows((0..2).map(|y| (0..2).map(move |x| x == y))).unwrap(),
        expected
    );
    for text in [
        "*-\n-*",
        "*-\r\n-*\r\n",
        "\n  *-\n  -*\n\n",
        "*- / -*/",
        "*-/\n-*/\n",
    ] {
        assert_eq!(board(text), expected, "{text:?}");
    }
}

#[test]
fn bad_rows_are_refused_with_their_place() {
    for (outcome, message) in [
        (
            Board::from_rows([vec![1, 0], vec![1]]),
            "the rows differ in length: row 1 has 2 and row 2 has 1",
        ),
        (
            "*\n\n*".parse(),
            "the rows differ in length: row 1 has 1 and row 2 has 0",
        ),
        (
            Board::from_rows([[0, 1], [2, 0]]),
            "cell 1 of row 2 is not 0 or 1",
        ),
        (Board::from_rows([[0, -1]]), "cell 2 of row 1 is not 0 or 1"),
        ("**/*é".parse(), "cell 2 of row 2 is not `*` or `-`"),
    ] {
        let error = outcome.unwrap_err();
        assert_eq!(
            (error.kind(), error.to_string().as_str()),
            (ErrorKind::InvalidInput, message)
        );
    }
}

#[test]
fn a_failed_advance_changes_nothing() {
    let cancel = Cancel::new();
    let mut subject = board(START).with_control(&Control::new().cancel_on(&cancel));
    let errors = [
        subject.advance(-1),
        subject.advance(BigUint::from(1_u32) << 20_000),
        {
            cancel.cancel();
            subject.advance(5)
        },
    ];
    assert_eq!(
        errors.map(|outcome| outcome.unwrap_err().kind()),
        [
            ErrorKind::InvalidInput,
            ErrorKind::Limit,
            ErrorKind::Cancelled
        ]
    );
    assert_eq!(subject, board(START));
    let mut subject = subject.with_control(&Control::new());
    subject.advance(1).unwrap();
    assert_eq!(subject, after(START, 1));
}
