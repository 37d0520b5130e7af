//! This benchmark sends the most expensive input that the limits allow. It measures how long
//! another server's roll waits meanwhile, and how the cost grows with the input's size.

use std::time::{Duration, Instant};

use crate::{
    at_most,
    host::{Host, ROLL},
    median,
    standin::{
        Message,
        load::{BulkCommand, TimedReply},
    },
};

const QUIET: u64 = 0;
/// A typical case has this many each of places, people and clues. The limit is 400 of each.
const USUAL: usize = 20;
/// In a list of command lines, this stands for pressing the first button of the previous reply.
const CONFIRM: &str = "confirm";
const SENTENCE: &str =
    "The rain had not let up since Tuesday, and nobody here remembered a thing. ";

/// Returns a valid case file that is expensive to check: each clue depends on the one before, and
/// each lie and step of the proof can be reached in several ways.
fn case(size: usize, sentences: usize) -> String {
    let prose = SENTENCE.repeat(sentences);
    let clues = |from: usize| {
        Vec::from_iter((0..size / 8).map(|it| format!("clue {}", (from + it) % size))).join(", ")
    };
    let part = |number: usize| {
        let after = number
            .checked_sub(1)
            .map(|it| format!("only after: clue {it}\n"))
            .unwrap_or_default();
        let source = if number.is_multiple_of(2) {
            format!("at: place {number}")
        } else {
            format!("from: person {number}\nasked about: the café {number}")
        };
        format!(
            "## Place: place {number}\nknown: yes\n\n{prose}\n\n## Person: person {number}\nknown: yes\nbroken by: clue {number}, clue 0\n\n{prose}\n\n\
             ## Clue: clue {number}\n{source}\n{after}\n{prose}\n\n"
        )
    };
    let proof = (0..(size / 8).min(50)).map(|step| format!("proved by: {}\n", clues(step * 7)));
    format!(
        "# Chain\nculprit: person 0\n\n{}## Solution\n{}",
        (0..size).map(part).collect::<String>(),
        proof.collect::<String>()
    )
}

fn import(host: &Host, file: String) -> String {
    format!("/case import file:{}", host.discord.upload(file.into()))
}

/// Returns the commands that play a case of this size, from its import to the accusation.
fn case_commands(host: &Host, size: usize, sentences: usize) -> Vec<String> {
    let last = size - 1;
    let reveals = (0..size).step_by(20).map(|from| {
        format!(
            "/case reveal clue:{}",
            Vec::from_iter((from.max(1)..from + 20).map(|it| format!("clue {it}"))).join(", ")
        )
    });
    let start = [
        import(host, case(size, sentences)),
        "/case start".to_owned(),
        "/search place 0".to_owned(),
    ];
    let rest = [
        "/case board".to_owned(),
        "/case file".to_owned(),
        format!("/case clue name:clue {last} detail:Changed."),
        "/case export".to_owned(),
        "/campaign export".to_owned(),
        format!("/evidence clue:clue 1 against:person {last}"),
        "/recap".to_owned(),
        "/accuse person 0".to_owned(),
        CONFIRM.to_owned(),
    ];
    start.into_iter().chain(reveals).chain(rest).collect()
}

/// Prepares a command line, or for `CONFIRM` a press of the first button in the `last` reply.
fn prepare(host: &Host, line: &str, last: &mut Option<Message>) -> BulkCommand {
    match last.take().filter(|_| line == CONFIRM) {
        Some(reply) => host.discord.prepare_press(reply.controls().remove(0)),
        None => host.discord.prepare(line),
    }
}

/// Sends one command while another server keeps rolling. Returns that server's longest wait, in
/// milliseconds.
fn neighbour_wait(host: &Host, server: u64, line: &str, last: &mut Option<Message>) -> f64 {
    let order = prepare(host, line, last);
    let roll = host.discord.prepare(ROLL);
    let started = Instant::now();
    let (longest, reply) = host.discord.block_on(async move {
        let loud = tokio::spawn(order.send(server));
        let mut longest = Duration::ZERO;
        while longest.is_zero() || !loud.is_finished() {
            longest = longest.max(roll.send(QUIET).await.delay);
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        (longest.as_secs_f64() * 1e3, loud.await.unwrap().reply)
    });
    let took = started.elapsed().as_secs_f64();
    let refused = if reply.is_refusal() {
        reply.text()
    } else {
        String::new()
    };
    if !line.starts_with("/case reveal") {
        println!(
            "    {line:<24.24} {took:5.2} s, the neighbour {longest:4.0} ms  {:.60}",
            refused.replace('\n', " ")
        );
    }
    *last = Some(reply);
    longest
}

/// Returns invalid case files of about 2 MiB, each of which stresses the parser in a different way.
fn malformed() -> Vec<String> {
    let repeated = |piece: &str| {
        format!(
            "# T\n## Place: Bar\nknown: maybe\n{}",
            piece.repeat((2 << 20) / piece.len() - 40)
        )
    };
    let padded = |piece: &str, count: usize| {
        let hard = format!(
            "# T\n## Place: Bar\nknown: maybe\n{}\n",
            piece.repeat(count)
        );
        let room = (2 << 20) - hard.len();
        hard + &"x".repeat(room)
    };
    let places = (0..400)
        .map(|number| format!("## Place: number {number} {}\n", "x".repeat(60)))
        .collect::<String>();
    let mut files = Vec::from_iter(
        [
            "*a",
            "a\n",
            "> ",
            "[",
            "| a ",
            "at: nowhere at all, or anywhere near it, not even by a long way, no\n",
        ]
        .map(repeated),
    );
    files.extend(
        [
            ("*a", 199_000),
            ("a\n", 59_000),
            ("- a\n", 59_000),
            ("[[a]]", 49_000),
            ("> ", 199_000),
            ("==a== ", 49_000),
            (": ", 199_000),
            ("|a|b|\n|-|-|\n", 14_000),
        ]
        .map(|(piece, count)| padded(piece, count)),
    );
    files.push(format!(
        "# T\n{places}## Clue: c\nat: {}\n",
        "q".repeat(2_000_000)
    ));
    files
}

fn memory() -> bool {
    let mut wait = 0.0_f64;
    let mut memory = 0.0_f64;
    for file in malformed() {
        let host = Host::start(2);
        wait = wait.max(neighbour_wait(&host, 1, &import(&host, file), &mut None));
        memory = memory.max(host.memory("VmHWM"));
        println!("      and {:.0} MiB at most", host.memory("VmHWM"));
    }
    at_most(
        "a neighbour's longest wait beside a malformed file, in ms",
        wait,
        250.0,
    ) & at_most(
        "most memory of a new process that is sent one, in MiB",
        memory,
        64.0,
    )
}

fn largest() -> bool {
    let host = Host::start(4);
    let mut waits = Vec::new();
    let mut last = None;
    for (server, sentences) in [(1, 1), (2, 53)] {
        host.send(server, "/campaign start");
        waits.extend(
            case_commands(&host, 400, sentences)
                .iter()
                .map(|line| neighbour_wait(&host, server, line, &mut last)),
        );
    }
    let file = host.discord.prepare("/campaign export");
    let file = host
        .discord
        .block_on(async move { file.send(2).await })
        .reply
        .files
        .remove(0)
        .bytes;
    let rest = [
        format!("/campaign import file:{}", host.discord.upload(file)),
        "/case generate size:long".to_owned(),
        "/odds 100d6".to_owned(),
    ];
    waits.extend(
        rest.iter()
            .map(|line| neighbour_wait(&host, 3, line, &mut last)),
    );
    at_most(
        "a neighbour's longest wait beside the largest cases, in ms",
        waits.into_iter().fold(0.0, f64::max),
        250.0,
    )
}

/// Compares each command's time on a case of ten times the typical size with its time on a typical
/// case.
fn growth() -> bool {
    const ROUNDS: u64 = 7;
    let host = Host::start(2 * ROUNDS);
    let times = |server: u64, size: usize| {
        host.send(server, "/campaign start");
        let mut last = None;
        let time = |line: String| {
            let order = prepare(&host, &line, &mut last);
            let TimedReply { reply, delay } = host
                .discord
                .block_on(async move { order.send(server).await });
            assert!(!reply.is_refusal(), "{line}: {}", reply.text());
            last = Some(reply);
            Some((line, delay.as_secs_f64())).filter(|(line, _)| !line.starts_with("/case reveal"))
        };
        Vec::from_iter(case_commands(&host, size, 3).into_iter().filter_map(time))
    };
    let rounds = Vec::from_iter(
        (0..ROUNDS).map(|round| (times(2 * round, USUAL), times(2 * round + 1, 10 * USUAL))),
    );
    let ratio = |at: usize| {
        let ratio = median(
            rounds
                .iter()
                .map(|(usual, large)| large[at].1 / usual[at].1)
                .collect(),
        );
        println!("    {:<24.24} {ratio:5.1} times", rounds[0].0[at].0);
        ratio
    };
    at_most(
        "the steepest cost at ten times the size, in times",
        (0..rounds[0].0.len()).map(ratio).fold(0.0, f64::max),
        12.0,
    )
}

pub fn run() -> bool {
    memory() & largest() & growth()
}
