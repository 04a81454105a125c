"""The words that people use in a log, in English, French and German.

All are written as `plain_words` leaves them. Within a column, a title overrules those that come after it.
"""

import re
import unicodedata


def plain_words(text: str) -> list[str]:
    """The words and numbers of `text`, in lower case and without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", bare)


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


# A round is a turn, unless the log has a column of turns too. Then it is a game.
ROUNDS = _phrases("round, rnd, runde, rundennummer, rundennr, spielrunde, manche, durchgang")
TITLES = {
    "game": _phrases("game, games, gameid, match, race, spiel, spielnummer, spielnr, partie, rennen, jeu"),
    "turn": [*_phrases("turn, turns, zug, spielzug, zugnummer, tour, coup"), *ROUNDS, "period", "go"],
    "player": _phrases(
        "player, players, playername, playerid, spieler, spielerin, spieler in, spielername, joueur, joueuse,"
        " joueur se, bidder, participant, teilnehmer, student, person, name, first name, vorname, nom, prenom,"
        " who, wer, qui, worm, wurm, colour, color, farbe, couleur, seat"
    ),
    "bid": _phrases(
        "bid, bids, gebot, mise, enchere, offre, annonce, pari, bet, einsatz, face, die, dice, de, wurfel,"
        " wuerfel, wurfelzahl, augenzahl, choice, pick, picked, chose, chosen, played, wahl, tipp, choix, roll,"
        " wurf, move, card"
    ),
    "number": _phrases(
        "number, x number, number x, x value, x names, x named, x move, x moves, number named, named number,"
        " named, number chosen, chosen number, zahl, x zahl, zahl x, genannte zahl, gewahlte zahl, nombre,"
        " nombre x, nombre choisi, chiffre, chiffre x, chiffre choisi, numero x, valeur x"
    ),
    "shift": _phrases(
        "shift, line shift, shift line, x shift, line move, line moved, move line, swing, finish line, line,"
        " verschiebung, ziellinie, linie, ziel, decalage, decalage ligne, deplacement ligne, deplacement,"
        " ligne arrivee, ligne, arrivee"
    ),
    "distance": _phrases(
        "distance, dist, distance line, distance finish, distance left, distance go, to go, remaining,"
        " abstand, abstand ziel, entfernung, entfernung ziel, distanz, reststrecke, distance restante"
    ),
    "winner": _phrases(
        "winner, game winner, winner game, who won, won by, won, sieger, siegerin, sieger in, gewinner,"
        " gewinnerin, gewinner in, gewonnen, gagnant, gagnante, gagnant e, vainqueur"
    ),
    "bot": [],  # by this very title only
}

TABLES = _phrases("table, group, team, tisch, gruppe, groupe, equipe")  # in a class's list

# Words that a title can do without, as in "What is your bid?", and then as in "Game number".
FILLERS = _phrases(
    "the, your, my, of, for, to, if, s, what, which, is, was, did, do, you, are, this, enter, please,"
    " dein, deine, ihr, ihre, der, des, zum, bei, fur, ton, ta, votre, le, la, l, d, du"
)
LABELS = _phrases("number, num, no, nr, n, id, name, nummer, numero, nom, de, secret")

SHIFTS = {
    -1: _phrases(
        "nearer, near, closer, close, pull, pulled, pull nearer, pull closer, pulled nearer, pulled closer, in,"
        " towards, toward, shorter, minus, naher, naeher, nah, naher ran, heran, ran, her, kurzer, plus pres, pres,"
        " plus proche, proche, rapproche, rapprochee, rapprocher"
    ),
    0: _phrases(
        "none, no, same, stay, stays, unchanged, no change, no shift, not moved, keine, kein, nein, gleich,"
        " bleibt, unverandert, aucun, aucune, non, rien, inchange, inchangee"
    ),
    1: _phrases(
        "further, farther, far, away, further away, farther away, push, pushed, push away, pushed away, out,"
        " longer, plus, weiter, weg, weiter weg, ferner, fern, langer, plus loin, loin, eloigne, eloignee,"
        " eloigner, repousse, repoussee, repousser"
    ),
}

# In the column of winners: a mark in the winner's own row, and what stands in the other rows.
YES = _phrases("1, x, ✓, ✔, *, yes, y, true, won, win, winner, w, ja, j, wahr, sieg, oui, vrai")
NO = _phrases(
    "0, ?, no, n, false, lost, nobody, no one, draw, tie, stand-off, unfinished, nein, falsch, niemand, keiner,"
    " unentschieden, non, faux, personne, aucun, nul"
)
