//! Go against naive rules, a plain minimax of the score, and published values.

mod naive;
mod sidled;

use super::{board, build, position, read};
use crate::game::{Action, Argument, Colour, Dyadic, Engine, Player, Position, Square, Value};

/// Carries a move out on a picture.
pub fn act(rows: &mut [Vec<Square>], prisoners: &mut i64, action: &Action, player: Player) {
    let (own, one) = if player == Player::Left { (Colour::Left, 1) } else { (Colour::Right, -1) };
    let Action::Stone { point, captured, secured } = action else {
        assert!(*action == Action::ReturnPrisoner && prisoners.signum() == one);
        *prisoners -= one;
        return;
    };
    assert_eq!(std::mem::replace(&mut rows[point.row][point.column], Square::Capturable(own)), Square::Empty);
    for cell in captured {
        let taken = std::mem::replace(&mut rows[cell.row][cell.column], Square::Empty);
        assert_eq!(taken, Square::Capturable(own.swapped()));
        *prisoners += one;
    }
    for cell in secured {
        let Square::Capturable(colour) = rows[cell.row][cell.column] else { panic!("no stone at {cell:?}") };
        rows[cell.row][cell.column] = Square::Piece(colour);
    }
}

fn go(text: &str, prisoners: i64) -> Position {
    position("go", &[Argument::Text(text.into()), Argument::Integer(prisoners)])
}

/// Seeded boards, legal or not, that have no more than so many points without a living stone.
fn seeded(count: usize, most_open: usize) -> Vec<String> {
    let mut state = 1994_u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let board = move || {
        let letters = ["...lrLR#", "....lrLLRR", "...lllrR#", "...rrLLL", "..lllrrr#"][below(5)].as_bytes();
        let (rows, columns) = [(2, 3), (3, 3), (2, 4), (3, 4), (1, 6)][below(5)];
        let row = |_| (0..columns).map(|_| char::from(letters[below(letters.len())])).collect::<String>();
        (0..rows).map(row).collect::<Vec<_>>().join("|")
    };
    let is_small = |text: &String| (most_open - 2..=most_open).contains(&text.matches(['.', 'l', 'r']).count());
    std::iter::repeat_with(board).filter(is_small).take(count).collect()
}

fn is_legal(text: &str) -> bool {
    Player::BOTH.iter().all(|&player| naive::smothered(&naive::read(text), player).is_empty())
}

#[test]
fn moves_and_life_agree_with_naive_rules() {
    for text in seeded(200, 8) {
        assert_eq!(build("go", &[Argument::Text(text.clone())]).is_ok(), is_legal(&text), "{text}");
        if !is_legal(&text) {
            continue;
        }
        let letters = naive::with_capitals(&naive::read(&text));
        assert_eq!(go(&text, 0).to_string(), format!("go({:?})", naive::spell(&letters)), "{text}");
        for (player, one) in [(Player::Left, 1), (Player::Right, -1)] {
            let spell = |(next, taken)| match (naive::spell(&naive::with_capitals(&next)), one * taken as i64) {
                (next, 0) => format!("go({next:?})"),
                (next, lead) => format!("go({next:?}, {lead})"),
            };
            let expected: Vec<String> = naive::plays(&letters, player).into_iter().map(spell).collect();
            let options = go(&text, 0).options(player).unwrap();
            assert_eq!(options.iter().map(Position::to_string).collect::<Vec<_>>(), expected, "{text}");
        }
    }
}

/// What the first player gains in area: the lead in prisoners that the other needs to make up for it.
fn gain(engine: &Engine, value: Value, first: Player) -> i64 {
    let mut values = engine.values();
    let one = if first == Player::Left { 1 } else { -1 };
    let mut is_enough = |&lead: &i64| {
        let lead = values.integer(lead);
        values.favours(first, lead, value)
    };
    (-40..40).map(|lead| lead * one).find(&mut is_enough).unwrap()
}

#[test]
fn values_agree_with_a_minimax_of_the_score() {
    let (engine, mut valued, mut with_cycles, mut kos) = (Engine::default(), 0, 0, 0);
    for text in seeded(260, 5).into_iter().filter(|text| is_legal(text)) {
        let (game, letters) = (go(&text, 0), naive::read(&text));
        let Ok(value) = game.value(&engine) else {
            assert!(game.followers(&engine).is_err(), "{text} has no cycle");
            kos += 1;
            continue;
        };
        let expected = Player::BOTH.map(|first| naive::lead_in_stones(&letters) + gain(&engine, value, first));
        assert_eq!(naive::minimax(&letters, [-99, 99]), [expected; 2], "{text}");
        valued += 1;
        with_cycles += usize::from(game.followers(&engine).is_err());
    }
    assert!(valued > 100 && with_cycles > 20 && kos > 5, "{valued} valued, {with_cycles} with cycles, {kos} kos");
}

#[test]
fn the_moves_that_matter_give_the_value_and_the_kos_of_all_the_moves() {
    let (shared, mut valued, mut kos) = (Engine::default(), 0, 0);
    // Territory whose inner points have one way in or two, or lie at a dead end.
    let territories = ["L..|L..|L..", "L...L|L...L", "LLL|...|#.#", "L..#|L...", "L.r.|Lrr.", "L...|Lr.#"];
    // A follower of each is a ko, whose bounds must not be taken for each other.
    let above_kos = ["R###|...L|...#|L###", "####R|##...|L...L|##R##", "..#|#.L|..l|LL#", "#LL#|....|##L.|###.|###L"];
    let boards = seeded(200, 7).into_iter().chain(territories.into_iter().chain(above_kos).map(String::from));
    for text in boards.filter(|text| is_legal(text)) {
        let letters = naive::spell(&naive::with_capitals(&naive::read(&text)));
        // What an engine has met before changes the work, and must not change the answer.
        for engine in [&Engine::default(), &shared] {
            let [upper, lower] = sidled::sides(engine, &letters);
            let value = go(&text, 0).value(engine);
            assert_eq!(value.as_ref().ok(), (upper == lower).then_some(&upper), "{text}");
            assert!(value.as_ref().err().is_none_or(|error| error.to_string().contains("turns on a ko")), "{text}");
            *if value.is_ok() { &mut valued } else { &mut kos } += 1;
        }
    }
    assert!(valued > 150 && kos > 100, "{valued} valued, {kos} kos");
}

#[test]
fn a_capture_that_opens_a_large_space_stays_within_the_limit() {
    let engine = Engine::default();
    // Each has one eye, or none, inside a living wall, so Right gets every point and every stone.
    for (text, expected) in
        [("Rll.llR|Rlll..R|R.ll..R|Rll..lR|RRRRRRR", "-32"), ("RRRRRRR|Rllllll|Rlll...|R..l...|RRRRRRR", "-28")]
    {
        assert_eq!(board("go", text).value(&engine), Ok(read(&engine, expected)), "{text}");
    }
    for text in ["###.####|##r..##L|L.rr..RL|##..l###|LRL###L#", "##.r##|....##|#rlr##|##...#"] {
        let error = board("go", text).value(&engine).unwrap_err().to_string();
        assert!(error.contains("turns on a ko"), "{error}");
    }
}

#[test]
fn a_value_is_that_of_the_options_and_of_the_whole_tree() {
    let (engine, mut compared) = (Engine::default(), 0);
    for (text, lead) in seeded(300, 5).iter().filter(|text| is_legal(text)).zip((-2..=2).cycle()) {
        let game = go(text, lead);
        let Ok(value) = game.value(&engine) else { continue };
        let (negative, outcome) = (game.negative().value(&engine).unwrap(), game.outcome(&engine).unwrap());
        assert_eq!(negative, engine.values().negative(value), "{game}");
        assert_eq!(outcome, engine.values().outcome(value), "{game}");
        let sides = Player::BOTH.map(|player| {
            game.options(player).unwrap().iter().map(|option| option.value(&engine).ok()).collect::<Option<Vec<_>>>()
        });
        if let [Some(left), Some(right)] = sides {
            assert_eq!(engine.values().game(&left, &right), value, "{game}");
        }
        if let Ok(sum) = game.form(&engine) {
            let form = engine.forms().flatten(&sum);
            assert_eq!(engine.forms().value(&mut engine.values(), form), value, "{game}");
            compared += 1;
        }
    }
    assert!(compared > 30, "only {compared} trees were compared");
}

#[test]
fn corridors_chill_to_the_published_fractions() {
    let engine = Engine::default();
    for length in 2..=9 {
        // Closed, n − 2 + 2^(1−n), and open at both ends, n − 4 + 2^(3−n).
        for (end, lost, numerator) in [('L', 2, 2), ('R', 4, 8)] {
            let (wall, floor) = ("L".repeat(length + 2), ".".repeat(length));
            let value = board("go", &format!("{wall}|R{floor}{end}|{wall}")).value(&engine).unwrap();
            let mut values = engine.values();
            let expected = values.number(Dyadic::new(((length as i128 - lost) << length) + numerator, length as u64));
            assert_eq!(values.cool(value, &Dyadic::integer(1)), Ok(expected), "{length} points, ending in {end}");
        }
    }
}

#[test]
fn life_death_and_seki_score_as_players_count_them() {
    let engine = Engine::default();
    for (text, expected) in [
        // A dead stone is a point and a prisoner, and it costs nothing to take.
        ("LLLLL|L.r.L|LLLLL", "4"),
        // Both eyes of a living group count.
        (".l.lR|llllR|RRRRR", "2"),
        // With one eye it is dead: four points and three prisoners.
        (".lR|llR|RRR", "-7"),
        // Three points in a row live or die by the middle one.
        ("...lR|llllR|RRRRR", "{2|-12}"),
        // Six in the corner die too, with no liberty outside, but six along the side live.
        ("...lR|...lR|llllR|RRRRR", "{5|-17}"),
        ("Rl...lR|Rl...lR|RlllllR|RRRRRRR", "6"),
        // Four in a square are dead whoever starts.
        ("..lR|..lR|lllR|RRRR", "-14"),
        // Whoever fills a shared liberty is captured.
        ("Rl.rL|Rl.rL", "0"),
        // The stone has a liberty on either side, so the two are one region.
        ("LLLLL|R.r.R|LLLLL", "0"),
    ] {
        assert_eq!(board("go", text).value(&engine), Ok(read(&engine, expected)), "{text}");
    }
}

#[test]
fn a_ko_is_refused_even_beside_its_negative() {
    let engine = Engine::default();
    // The smallest ko, and bent four in the corner.
    for text in ["R..L", "...lR|.lllR|llRRR|RRRRR"] {
        let game = board("go", text);
        assert!(game.value(&engine).unwrap_err().to_string().contains("turns on a ko"), "{text}");
        assert!(game.plus(&game.negative()).outcome(&engine).is_err(), "{text}");
        assert!(game.play_out(&engine, Player::Left).is_err() && game.form(&engine).is_err(), "{text}");
    }
}
