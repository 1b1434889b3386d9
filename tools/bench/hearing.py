"""How much of the tower's real audio a speech recogniser understands.

    pip install torch transformers
    python -m tools.bench.hearing [--seed 1] [--lang fr] [--engine espeak]

A prompt is understood when each of its numbers and verbs is in the transcript.
"""

import argparse
import re
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from drivers.voice.engine import Sentence
from drivers.voice.engines import ENGINES, Engines
from drivers.voice.playback import GAP
from drivers.voice.programs import Job
from drivers.voice.sounds import RATE, silence
from firmware.games import language_for
from firmware.runtime.speech import Speech, as_text
from firmware.testing.player import playing
from tools.autoplay import decision

GAMES = {
    "spooky players=3": 36,
    "clock players=2": 4,
    "arkham players=2 scenario=veil depth=guided": 20,
}
# It gives its share of the prompts in a language that a game lacks.
IN_ITS_PLACE = "midnight players=2 night=1"
NUMBERS = {
    "en": "zero one two three four five six seven eight nine ten eleven twelve thirteen",
    "fr": "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize",
    "de": "null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn",
    "es": "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece",
    "it": "zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici",
}
# Stems, so that French endings that sound alike count alike.
VERBS = {
    "en": "roll take flip steal lay keep pay turn press move draw discard place shuffle read win",
    "fr": "lanc prend retourn vol pos gard pai tap appui revel avanc pioch defauss plac "
    "melang lis gagn",
    "de": "wurf wirf werf nimm nehm deck aufdeck klau leg behalt zahl dreh druck stell zieh misch "
    "gewinn gewonn",
    "es": "tira lanz saca toma destap gira roba pon guard paga pulsa muev avanz baraj gana",
    "it": "tira lanci prend gira ruba mett tien paga prem spost avanz pesca mescol vinc vint",
}
WHISPER_RATE = 16_000
LONGEST = 260  # characters: Whisper hears 30 seconds at a time


def sample(language: str, seed: int) -> list[Speech]:
    """What is said in answer to inputs in seeded games, with no two of the same shape."""
    random, prompts = Random(seed), []
    for new, count in GAMES.items():
        new = new if language_for(new.split()[0], language) == language else IN_ITS_PLACE
        shapes: dict[str, Speech] = {}
        with (
            tempfile.TemporaryDirectory() as folder,
            playing(Path(folder), new, language, seed=seed) as player,
        ):
            while not player.keeper.position.over and player.keeper.position.length < 400:
                for line in decision(player, random):
                    player.press(line)
                    if 0 < len(said := as_text(player.tower.said)) <= LONGEST:
                        shapes.setdefault(re.sub(r"\d+", "", said), player.tower.said)
        prompts += random.sample(list(shapes.values()), min(count, len(shapes)))
    return prompts


def key_words(text: str, language: str) -> Counter[str]:
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    numbers, verbs = NUMBERS[language].split(), VERBS[language].split()
    found: Counter[str] = Counter()
    for word in re.findall(r"[a-z]+|\d+", plain):
        if word.isdigit() or word in numbers:
            found[word if word.isdigit() else str(numbers.index(word))] += 1
        found.update(verb for verb in verbs if word.startswith(verb))
    return found


def audio(prompt: Speech, language: str, engines: Engines) -> Any:
    """Sentence by sentence, as the tower plays it, but for its sounds."""
    sentences = [Sentence(part, language) for part in prompt if isinstance(part, str)]
    raw = silence(GAP).join(engines.speak(sentence, Job()) for sentence in sentences)
    samples = np.frombuffer(raw, "<i2") / 32768
    length = len(samples) * WHISPER_RATE // RATE
    return np.fft.irfft(np.fft.rfft(samples), length).astype("float32") * WHISPER_RATE / RATE


def score(recognise: Any, prompts: list[Speech], language: str, engines: Engines) -> str:
    understood = words = missed = 0
    how = {"language": language, "task": "transcribe", "num_beams": 1, "max_new_tokens": 120}
    for prompt in prompts:
        heard = recognise(audio(prompt, language, engines), generate_kwargs=how)["text"]
        meant = key_words(as_text(prompt), language)
        lost = meant - key_words(heard, language)
        understood += not lost
        words += meant.total()
        missed += lost.total()
        if lost:
            print(f"missed {dict(lost)}\n  said:  {as_text(prompt)}\n  heard:{heard}", flush=True)
    return (
        f"{understood} of {len(prompts)} prompts understood, "
        f"{words - missed} of {words} numbers and verbs ({1 - missed / words:.1%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--lang", nargs="+", choices=NUMBERS, default=list(NUMBERS))
    parser.add_argument("--seed", type=int, default=1, help="of the games and of the sample")
    parser.add_argument("--engine", choices=["auto", *ENGINES], default="auto")
    args = parser.parse_args()

    from transformers import pipeline

    recognise = pipeline("automatic-speech-recognition", args.model)
    engines = Engines(args.engine)
    for language in args.lang:
        result = score(recognise, sample(language, args.seed), language, engines)
        print(f"{language}, {engines.name(language)}, seed {args.seed}: {result}", flush=True)


if __name__ == "__main__":
    main()
