//! `pbrain-wuzi`, driven as a manager drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const ENDLESS_SEARCH: &str = "INFO max_depth 0\nINFO timeout_turn 3600000\nTURN 7,7";

struct Brain {
    child: Child,
    output: Receiver<String>,
    /// The last, and all.
    message: String,
    messages: Vec<String>,
}

impl Brain {
    fn launch() -> Brain {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
        Brain { child, output, message: String::new(), messages: Vec::new() }
    }

    /// On a 15×15 board, searching to a fixed depth.
    fn started() -> Brain {
        let mut brain = Brain::launch();
        assert_eq!(brain.ask("START 15\nINFO max_depth 3"), "OK");
        brain
    }

    fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\r\n"].concat()).unwrap();
    }

    /// The next line that is no `MESSAGE`, or `None` once the brain has exited.
    fn reply(&mut self) -> Option<String> {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) if line.starts_with("MESSAGE ") => {
                    self.messages.push(line.clone());
                    self.message = line;
                }
                Ok(line) => return Some(line),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => panic!("the brain hangs"),
            }
        }
    }

    fn ask(&mut self, lines: impl AsRef<[u8]>) -> String {
        self.send(lines);
        self.reply().expect("the brain has exited")
    }

    #[track_caller]
    fn moves(&mut self, lines: &str) -> String {
        let reply = self.ask(lines);
        assert!(reply.starts_with(|c: char| c.is_ascii_digit()), "{lines}: {reply}");
        reply
    }

    #[track_caller]
    fn refuses(&mut self, lines: &str, cause: &str) {
        let reply = self.ask(lines);
        assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{lines}: {reply}");
    }

    /// A number from the last `MESSAGE`.
    fn reported(&self, name: &str) -> u64 {
        self.message.split(' ').skip_while(|&word| word != name).nth(1).unwrap().parse().unwrap()
    }

    #[track_caller]
    fn exits(&mut self) {
        assert_eq!(self.reply(), None);
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A `BOARD` command with all of our stones first, so not in the order of any game.
fn board(own: &str, opponent: &str) -> String {
    let rows = |stones: &str, field| -> String {
        stones.split(' ').map(|stone| format!("{stone},{field}\n")).collect()
    };
    format!("BOARD\n{}{}DONE", rows(own, 1), rows(opponent, 2))
}

#[test]
fn a_game_is_played_taken_back_and_restarted() {
    let mut brain = Brain::started();
    assert!(brain.ask("ABOUT").starts_with("name=\"wuzi\", version=\""));
    assert_eq!(brain.ask("BEGIN"), "7,7");
    let answer = brain.moves("TURN 8,8");
    assert_eq!(brain.reported("depth"), 3);
    assert!(brain.reported("nodes") > 0 && brain.reported("nps") > 0);
    brain.refuses(&format!("TURN {answer}"), "has a stone");
    assert_eq!(brain.ask(format!("TAKEBACK {answer}")), "OK");
    assert_eq!(brain.ask("TAKEBACK 8,8"), "OK");
    brain.moves(&format!("TURN {answer}"));
    assert_eq!([brain.ask("RESTART"), brain.ask("BEGIN")], ["OK", "7,7"]);
    assert_eq!([brain.ask("RECTSTART 20,20"), brain.ask("BEGIN")], ["OK", "10,10"]);
    brain.send("END");
    brain.exits();
}

#[test]
fn case_spaces_and_stray_bytes_do_no_harm() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("\u{feff}\r\n\r\n  start\t15 "), "OK");
    brain.send(b"info MAX_DEPTH 2\rINFO folder C:\\\xe8\xff\nINFO evaluate 1,1\nINFO");
    assert!(brain.ask(b"\xff\xfe\0").starts_with("UNKNOWN "));
    assert!(brain.ask("x".repeat(1 << 20)).len() < 200);
    let four = "board\n0 , 0 , 2\n\n1,0,2\n2, 0, 2\n3,0,2\n9,9,1\n9,12,1\n12,9,1\ndone";
    assert_eq!(brain.ask(four), "4,0");
}

#[test]
fn a_bad_command_leaves_the_game_as_it_was() {
    Brain::launch().refuses("BEGIN", "START first");
    let mut brain = Brain::started();
    assert_eq!(brain.ask(board("9,2 9,3 9,4 4,5", "5,5 6,5 7,5 8,5 14,14")), "9,5");
    for (command, cause) in [
        ("START 4", "5 to 22"),
        ("START many", "START size"),
        ("RECTSTART 15,20", "square"),
        ("BEGIN", "empty board"),
        ("TURN 15,0", "off the board"),
        ("TURN 9,5", "has a stone"),
        ("TURN -1,2", "TURN x,y"),
        ("TURN 1,2,3", "TURN x,y"),
        ("TAKEBACK 3,3", "no stone"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "has a stone"),
        ("BOARD\n1,1,3\n2,2,1\nDONE", "1,1,3"),
        ("SWAP2BOARD\n7,7\nDONE", "Swap2 needs"),
        ("SWAP2BOARD\n7,7,1\n8,8\nDONE", "x,y or DONE"),
        ("INFO timeout_turn soon\nTURN 3,0", "timeout_turn"),
        ("INFO rule 12\nTURN 3,0", "rule 12"),
        ("INFO rule 2\nTURN 3,0", "continuous"),
        ("INFO rule 0\nINFO max_memory 1000\nTURN 3,0", "max_memory"),
        (&board("9,9", "0,0 1,1 2,2 3,3 4,4"), "game is over"),
        ("BOARD\n1,1,1\nABOUT", "DONE"),
    ] {
        brain.refuses(command, cause);
    }
    assert!(brain.reply().unwrap().starts_with("name="));
    assert_eq!(brain.ask("INFO max_memory 0\nTURN 9,1"), "9,6");
    assert!(brain.message.contains("score mate 1"), "{}", brain.message);
}

#[test]
fn a_pass_hands_the_turn_over_and_can_be_taken_back() {
    let mut brain = Brain::started();
    assert_eq!(brain.ask("TURN -1,-1"), "7,7");
    assert_eq!([brain.ask("TAKEBACK 7,7"), brain.ask("TAKEBACK -1,-1")], ["OK"; 2]);
    brain.refuses("TAKEBACK -1,-1", "no pass");
    // With the passes counted the brain is White, and so may win by six in a row.
    let passes = String::from_iter([0, 1, 2, 4, 5].map(|x| format!("-1,-1,2\n{x},0,1\n")));
    let passes = passes.replacen("-1,-1", "9,9", 1) + "-1,-1,2\n";
    assert_eq!(brain.ask(format!("INFO rule 4\nBOARD\n{passes}DONE")), "3,0");
    brain.moves("INFO max_depth 0\nINFO max_moves 3\nBOARD\n7,7,2\nDONE");
    assert!(brain.reported("depth") <= 2);
}

#[test]
fn yixin_board_sets_a_position_and_asks_for_fouls_and_lines() {
    let mut brain = Brain::launch();
    assert_eq!(brain.ask("INFO rule 2\nINFO hash_size 2048\nINFO max_depth 3\nstart 15 15"), "OK");
    let position = format!("yx{}", board("5,7 6,7 7,5 7,6", "0,0 0,3 14,14 14,0"));
    assert_eq!(
        brain.ask(format!("{position}\nyxquerydatabaseall\n1,1\ndone\nyxshowforbid")),
        "FORBID 0707."
    );
    let best = brain.moves("yxnbest 3");
    let said = |start: &str| brain.messages.iter().any(|line| line.starts_with(start));
    assert!(said("MESSAGE (3) depth 3 ") && said(&format!("MESSAGE REALTIME BEST {best}")));

    let search = format!("yxhashclear\n{position}\nyxnbest 1");
    let best = brain.moves(&search);
    assert_ne!(brain.moves(&format!("yxblock\n{best}\n1,1\ndone\n{search}")), best);
    assert_eq!(brain.moves(&format!("yxblockundo\n{best}\ndone\n{search}")), best);
    assert_eq!(brain.moves(&format!("yxblock\n{best}\ndone\nyxblockreset\n{search}")), best);
}

#[test]
fn what_yixin_board_sends_and_the_brain_does_not_do_is_skipped_whole() {
    let mut brain = Brain::started();
    let long = "word ".repeat(10_000);
    for lines in [
        "yxedittextdatabase \"A \\\"fine\\\" move\nEnd of the line\n\nstart 9\\\\\"7,7\n8,8\ndone",
        "yxedittextdatabase \"\nend\"done",
        &format!("yxedittextdatabase \"{long}\"7,7\ndone"),
        "yxeditlabeldatabase 7,7 end\n7,7\ndone",
        "yxsetdatabase\nEnd games.db\nyxquerydatabaseallt\n7,7\ndone",
        "yxhashdump\nend",
        "yxblockpath\n7,7\n-1,-1\ndone\nyxblockpathreset",
        "yxsoosorvstep4 3\n7,7\ndone\nyxforbid add 7 7 0\nyxdraw\nyxsavedatabase",
    ] {
        assert!(brain.ask(format!("{lines}\nABOUT")).starts_with("name="), "{lines:.80}");
    }
    assert!(brain.ask("yxedittextdatabase \"no points follow\"about").starts_with("name="));
    assert!(brain.messages.contains(&r#"MESSAGE "YXDRAW" is not supported"#.to_owned()));
    assert_eq!(brain.ask("BEGIN"), "7,7");
}

#[test]
fn yixin_board_s_toolbar_gets_its_moves() {
    let mut brain = Brain::started();
    let three = format!("INFO max_depth 2\nyx{}", board("0,0 0,14", "7,6 7,7 7,8"));
    let defence = brain.moves(&format!("{three}\nyxsearchdefend"));
    assert!(["7,5", "7,9"].contains(&defence.as_str()), "{defence}");
    let loses = |point| brain.messages.contains(&format!("MESSAGE REALTIME LOSE {point}"));
    assert!(loses("14,14") && !loses(&defence));

    // Any other move loses, which is far from level and near to a large loss.
    let blocks =
        |reply: String| ["7,5", "7,9"].iter().any(|it| reply.split(' ').next() == Some(it));
    assert!(blocks(brain.moves(&format!("{three}\nyxbalanceone 0"))));
    assert!(!blocks(brain.moves(&format!("{three}\nyxbalanceone -30000"))));
    let two = brain.moves("yxboard\n7,7,2\ndone\nyxbalancetwo 0");
    for stone in [two.split_once(' ').unwrap().0, two.split_once(' ').unwrap().1] {
        brain.refuses(&format!("TURN {stone}"), "has a stone");
    }
}

#[test]
fn yixin_board_s_steps_of_swap2_are_answered() {
    let mut brain = Brain::started();
    let mut step = |lines: &str| {
        brain.messages.clear();
        brain.ask(format!("INFO timeout_turn 50\n{lines}\nABOUT"));
        brain.messages.clone()
    };
    let offer = step("yxswap2step1");
    assert!(offer.len() == 3 && offer[2].starts_with("MESSAGE SWAP2 MOVE3 "), "{offer:?}");
    let choice = step(&format!("yx{}\nyxswap2step3", board("0,0 0,14", "7,6 7,7 8,7")));
    assert_eq!(choice, ["MESSAGE SWAP2 SWAP2 YES"]);
}

#[cfg(target_os = "linux")]
#[test]
fn resident_memory_stays_within_max_memory() {
    const MOST_KIB: u64 = 24 << 10;
    let mut brain = Brain::started();
    let limits = format!("INFO max_memory {}\nINFO hash_size 1000000", MOST_KIB << 10);
    brain.send(format!("{limits}\nINFO max_depth 0\nINFO max_node 20000"));
    // Each rule has its own tables, and each number of threads gets a new engine.
    for (rule, threads) in [(0, 1), (4, 2), (1, 1), (9, 2)] {
        brain.moves(&format!(
            "INFO rule {rule}\nINFO thread_num {threads}\n{}",
            board("7,7", "9,9")
        ));
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    let peak_kib: u64 = peak.unwrap().parse().unwrap();
    assert!(peak_kib <= MOST_KIB, "{peak_kib} KiB");
}

#[test]
fn yxstop_ends_the_search_under_way_and_no_later_one() {
    let mut brain = Brain::started();
    brain.moves(&format!("{ENDLESS_SEARCH}\nyxstop"));
    brain.moves("yxstop\nINFO max_depth 6\nTURN 0,0");
    assert_eq!(brain.reported("depth"), 6);
}

#[test]
fn swap2_is_offered_and_answered_and_the_game_goes_on() {
    let mut brain = Brain::started();
    let offer = brain.ask("INFO timeout_turn 50\nSWAP2BOARD\nDONE");
    assert_eq!(offer.split(' ').count(), 3, "{offer}");
    offer.split(' ').for_each(|stone| brain.refuses(&format!("TURN {stone}"), "has a stone"));

    let far_apart = "SWAP2BOARD\n0,0\n7,7\n14,0\n8,8\n0,14\nDONE";
    let sixth = brain.ask(format!("INFO timeout_turn 30000\nINFO max_depth 4\n{far_apart}"));
    brain.refuses(&format!("TURN {sixth}"), "has a stone");
    assert_eq!(brain.ask("SWAP2BOARD\n7,7\n0,0\n7,8\n0,14\n8,8\nDONE"), "SWAP");
    assert!(brain.ask("TURN 14,14").contains(','));
}

#[test]
fn the_rule_and_our_colour_decide_whether_six_wins() {
    // 3,0 makes six of ours, and the opponent's four must otherwise be blocked at 4,9.
    let own = "0,0 1,0 2,0 4,0 5,0";
    let as_black = board(own, "0,9 1,9 2,9 3,9 14,14");
    let as_white = board(own, "0,9 1,9 2,9 3,9 14,14 14,0");
    let mut brain = Brain::started();
    for (rule, answers) in [(0, ["3,0", "3,0"]), (1, ["4,9", "4,9"]), (4, ["4,9", "3,0"])] {
        brain.send(format!("INFO rule {rule}"));
        assert_eq!([brain.ask(&as_black), brain.ask(&as_white)], answers, "rule {rule}");
    }
}

#[test]
fn each_limit_alone_ends_a_search() {
    let limits =
        ["timeout_turn 0", "timeout_turn 20", "timeout_match 900", "time_left -5", "max_node 500"];
    for limit in limits {
        let mut brain = Brain::launch();
        brain.send(format!("INFO timeout_turn 3600000\nINFO thread_num 2\nINFO {limit}"));
        assert_eq!(brain.ask("START 20"), "OK");
        assert_ne!(brain.moves("TURN 9,9"), "9,9");
    }
}

#[test]
fn end_is_heard_during_a_search() {
    let mut brain = Brain::started();
    brain.send(format!("{ENDLESS_SEARCH}\nEND"));
    brain.exits();
}

#[test]
fn closed_input_cuts_a_search_short_but_gets_its_move() {
    let mut brain = Brain::started();
    brain.send(ENDLESS_SEARCH);
    brain.child.stdin = None;
    assert!(brain.reply().unwrap().contains(','));
    brain.exits();
}

#[test]
fn a_forced_move_is_played_at_once() {
    let mut brain = Brain::started();
    let position = board("6,7 7,6 8,6", "7,7 8,7 9,7 10,7");
    assert_eq!(
        brain.moves(&format!("INFO max_depth 0\nINFO timeout_turn 3600000\n{position}")),
        "11,7"
    );
    assert_eq!(brain.reported("depth"), 1);
}

#[test]
fn a_negative_turn_is_no_limit() {
    let mut brain = Brain::started();
    brain.moves("INFO timeout_turn -1\nINFO max_depth 0\nINFO max_node 50000\nTURN 7,7");
    assert_eq!(brain.reported("nodes"), 50_000);
}
