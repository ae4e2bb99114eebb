"""The words that only chat commands take. Those that settings take too are in `shared.model.readers`."""

from shared.model.cards import Side
from shared.model.game import Format
from shared.model.readers.spelling import Vocabulary, phrases

FORMATS = Vocabulary(
    {
        Format.CHAMPIONSHIP: "championship, チャンピオンシップ, 選手権, чемпионат",
        Format.BLITZ: "blitz, ブリッツ, блиц",
        Format.HOME: "home, home tournament, ホーム, ホーム戦, ホームトーナメント, "
        "дом, домашний, домашний турнир",
        Format.FORUM: "forum, forum tournament, フォーラム, フォーラム戦, フォーラムトーナメント, "
        "форум, форумный, форумный турнир",
    }
)
_HIGH_LOW = "hi/lo, hi/low, high/low, ハイロー, хай-лоу, хай-ло"
HIGH_LOW = phrases(_HIGH_LOW)
SIDES = Vocabulary(
    {
        Side.HIGH: "high, hi, ハイ, хай",
        Side.LOW: "low, lo, ロー, ロウ, лоу",
        Side.BOTH: f"both, スプリット, 両方, оба, {_HIGH_LOW}",
    }
)
PRESETS = Vocabulary(
    {
        "busy": "busy people, 忙しい人向け, для занятых",
        "weekend": "週末, выходные",
        "week": "1週間, 一週間, неделя",
        "fortnight": "two weeks, 2週間, 二週間, две недели",
        "friendly": "friendly fines, 軽めの罰金, мягкие штрафы",
        "harsh": "full fines, 通常の罰金, полные штрафы",
        "standard": "standard rules, 標準ルール, обычные правила",
        "classic": "classic rules, クラシック, классика",
        "short": "short evening, ショート, короткий вечер",
        "evening": "full evening, フル, весь вечер",
        "slow": "のんびり, не спеша",
        "sitting": "one sitting, 一気に, за один вечер",
    }
)
SIZES = Vocabulary(
    {
        "least": "min, minimum, ミニマム, 最小, 最低, мин, минимум",
        "half": "half, half pot, half the pot, 1/2, 1/2 pot, pot/2, ハーフ, ハーフポット, 半分, "
        "ポットの半分, 1/2ポット, полбанка, половина банка, 1/2 банка, полпота",
        "pot": "pot, the pot, full pot, ポット, банк, пот",
    }
)
ALL_IN = phrases("all, all-in, オールイン, 全部, все, олл-ин, ол-ин, ва-банк")
UP_TO = phrases("to, まで, до")
CHIPS = phrases("chip, chips, チップ, 枚, 点, фишка, фишку, фишки, фишек")
REAL = phrases("real, honest, 本物, 本当, 正直, настоящие, свои, честно")
SKIP = phrases("skip, スキップ, 省略, パス, пропустить, пропуск")
DISMISS = phrases("off, remove, cancel, オフ, 解任, 解除, 取消, выкл, снять, убрать, отмена")
RANDOM = phrases("random, any, ランダム, おまかせ, お任せ, случайно, случайные, наугад, любые")
AUTO_PICK = Vocabulary(
    {
        True: "always, auto, 常に, いつも, 毎回, 自動, всегда, авто",
        False: "myself, 自分, 自分で, 手動, сам, сама, вручную",
    }
)
MOVES = Vocabulary(
    {
        "fold": "fold, フォールド, フォルド, 降りる, 降ります, фолд, сброс, сбросить",
        "check": "check, チェック, чек",
        "call": "call, コール, колл, кол, уравнять",
        "bet": "bet, ベット, бет, ставка, ставлю",
        "raise": "raise, レイズ, рейз, рэйз, повысить",
        "allin": "all-in, オールイン, олл-ин, ол-ин, ва-банк",
        "time": "time, タイム, тайм",
    }
)
"""By the name of their command. «Пас» is left out: it is a fold to some, and /pass to others."""
