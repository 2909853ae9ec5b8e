//! One line for each bot: its file, then its type.

wbw::bots! {
    player1::Player1,
    player2::Player2,
    weakling::Weakling,
    repeller::Repeller,
    hydrophobe::Hydrophobe,
    lucky_loser::LuckyLoser,
    angry_penguin::AngryPenguin,
    keep_away::KeepAway,
    back_and_forth::BackAndForth,
    shepherd::Shepherd,
    champion::Champion,
    veteran::Veteran,
}
