"""The words that settings and several commands take."""

from shared.model.game import LiesOut, Skill
from shared.model.readers.spelling import Vocabulary, phrases

_OFF = "off, no, オフ, 無効, いいえ, なし, 無し, выкл, выключить, выключено, нет"

SWITCH = Vocabulary({True: "on, yes, オン, 有効, はい, あり, 有り, вкл, включить, включено, да", False: _OFF})
NONE = phrases(f"{_OFF}, none, 0, nothing, nobody, no one, 誰も, ничего, никого, никто")
CANCEL = phrases(f"{_OFF}, none, cancel, 中止, 取消, 取り消し, キャンセル, отмена, отменить")
ALL = phrases("all, everyone, everybody, 全部, 全員, 全て, すべて, みんな, все, всех")
NOW = phrases("now, right now, 今, いま, 今すぐ, いますぐ, すぐ, 今から, сейчас, сразу")
LIES_OUT = Vocabulary(
    {
        LiesOut.HAND: "hand, each hand, after each hand, ハンド, ハンドごと, раздача, после раздачи",
        LiesOut.DAY: "day, each day, daily, 毎日, 1日ごと, день, каждый день",
        LiesOut.END: "end, at the end, 最後, 終了時, конец, в конце",
    }
)
SKILLS = Vocabulary(
    {
        Skill.EASY: "easy, weak, 弱い, やさしい, слабые, легко",
        Skill.MEDIUM: "medium, normal, 普通, ふつう, средние, средне",
        Skill.HARD: "hard, strong, 強い, つよい, сильные, сложно",
    }
)
MIN_BETS = phrases("bb, bbs, mb, big blind, big blinds, ビッグブラインド, бб, мб, мс")
"""The unit. A tournament's big blind is its minimum bet."""
