"""An invented year, 1961, in the layouts of the Lahman database and of a game log.

Three clubs play six games each. Player n of a club plays position n + 2, and 8 and 9 pitch.
`owl7` goes to the Hens after three games, and `owl10` takes his place.
"""

from pathlib import Path

CLUBS = {"OWL": ("Oak Owls", "OAK"), "HEN": ("Elm Hens", "HEN"), "JAY": ("Ash Jays", "JAY")}
POSTS = ("c", "1b", "2b", "3b", "ss", "lf", "cf", "rf")
SURNAMES = [
    "Quill",
    "Marsh",
    "Tern",
    "Finch",
    "Rook",
    "Wren",
    "Crane",
    "Swift",
    "Lark",
    "Raven",
    "Daw",
]
GAMES = [  # the date, the game of that day, the visitors and the home side
    *(("19610411", 0, "OWL", "HEN"), ("19610412", 1, "OWL", "JAY"), ("19610412", 2, "OWL", "JAY")),
    *(("19610415", 0, "HEN", "JAY"), ("19610416", 0, "HEN", "OWL"), ("19610417", 0, "JAY", "OWL")),
    *(("19610418", 0, "JAY", "HEN"), ("19610419", 0, "HEN", "OWL"), ("19610420", 0, "JAY", "HEN")),
]


def tables(year=1961):
    found = {
        "Teams": ["yearID,lgID,teamID,teamIDretro,G,W,L,R,RA,name"],
        "People": ["playerID,nameFirst,nameLast,retroID"],
        "Batting": ["playerID,yearID,stint,teamID,G,AB,R,H,2B,3B,HR,RBI,BB,SO,SH"],
        "Pitching": ["playerID,yearID,stint,teamID,G,GS,W,L,IPouts,H,R,ER,HR,BB,SO,BFP"],
        "Appearances": ["playerID,yearID,teamID," + ",".join(f"G_{post}" for post in POSTS)],
    }

    def plays(who, stint, club, post, games):
        found["Batting"].append(
            f"{who},{year},{stint},{club},{games},{4 * games},2,5,1,0,1,2,2,3,0"
        )
        at = ",".join(str(games * (n == post)) for n in range(8))
        found["Appearances"].append(f"{who},{year},{club},{at}")

    for club, (name, retro) in CLUBS.items():
        found["Teams"].append(f"{year},AL,{club},{retro},6,3,3,20,20,{name}")
        for n, surname in enumerate(SURNAMES):
            who = f"{club.lower()}{n}"
            found["People"].append(f"{who},{club.title()},{surname},{who}r")
            if n in (8, 9):
                found["Pitching"].append(f"{who},{year},1,{club},3,3,1,1,81,25,10,9,3,9,13,115")
            else:
                plays(who, 1, club, min(n, 7), 3 if n >= 7 else 6)
    plays("owl7", 2, "HEN", 7, 3)
    return found


def save_history(folder, found=None):
    Path(folder).mkdir()
    for name, lines in (found or tables()).items():
        Path(folder, f"{name}.csv").write_text("\n".join(lines) + "\n")


def game_log():
    """The order is from right field back to the catcher, and then the pitcher."""
    rows, played = [], dict.fromkeys(CLUBS, 0)
    for day, number, *clubs in GAMES:
        cells = [day, str(number), *[""] * 159]
        for side, club in enumerate(clubs):
            men = [f"{club.lower()}{n}" for n in (*range(8), 8 + played[club] % 2)]
            if day > "19610415" and club != "JAY":
                men[7] = {"OWL": "owl10", "HEN": "owl7"}[club]
            cells[3 + 3 * side], cells[9 + side] = CLUBS[club][1], str(3 + side)
            cells[101 + 2 * side] = f"{men[8]}r"
            for place, n in enumerate((*range(7, -1, -1), 8)):
                first = 105 + 27 * side + 3 * place
                cells[first : first + 3] = f"{men[n]}r", men[n], str((n + 1) % 9 + 1)
            played[club] += 1
        rows.append(",".join(f'"{cell}"' for cell in cells) + "\r\n")
    return "".join(rows)
