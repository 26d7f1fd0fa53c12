// Function words only: a word that can be a topic, such as "fire" or "system", is better left to
// the idf. Models hold the words themselves, so these lists may change.
#include "options/stop_lists.hpp"

#include <filesystem>
#include <system_error>

namespace tfidf {
namespace {

constexpr std::string_view english_stop_list =
    // Determiners
    "a an the this that these those some any each every either neither both all few many much "
    "more most other another such no own same "
    // Pronouns
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his "
    "himself she her hers herself it its itself they them their theirs themselves "
    "who whom whose which what "
    // Auxiliaries
    "be am is are was were been being have has had having do does did doing "
    "can cannot could may might must shall should will would "
    // Prepositions
    "about above across after against along among around as at before behind below between by "
    "down during for from in into of off on onto out over per since through to toward towards "
    "under until up upon via with within without "
    // Conjunctions and adverbs
    "and or but nor so yet if then than because although though unless whether while "
    "when where why how here there not also just only very too again ever once "
    // Contractions, and what is left of them where the apostrophe separates words
    "i'm i've i'll i'd we're we've we'll we'd you're you've you'll you'd he's he'll he'd "
    "she's she'll she'd it's it'll they're they've they'll they'd that's there's here's what's "
    "who's let's isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't "
    "couldn't shouldn't won't wouldn't mustn't "
    "ll re ve isn aren wasn weren hasn hadn don doesn didn couldn shouldn wouldn ";

constexpr std::string_view japanese_stop_list =
    // Particles
    "は が を に へ と で の も や か から まで より など だけ しか ほど ばかり こそ でも ながら "
    "ので のに けど けれど ば たり て し ね よ な わ ぞ って では には とは への での との "
    "について として という による によって において "
    // Auxiliaries and light verbs, with the pieces that segmenters cut from them
    "だ た です ます でし でした まし ました ません ませ ん だっ だろう でしょう う ない なかっ ず "
    "ぬ "
    "たい れる られる せる させる れ られ さ する した して いる い いた てい ある あり あっ "
    "なる なり なっ おる おり である できる "
    // Demonstratives and pronouns
    "これ それ あれ どれ この その あの どの ここ そこ あそこ どこ こう そう どう これら それら "
    "こんな そんな あんな 私 わたし 僕 あなた 彼 彼女 "
    // Formal nouns, prefixes and conjunctions
    "こと もの ため よう ところ とき お ご そして しかし また ただし および または なお だから ";

}  // namespace

std::optional<std::string_view> built_in_stop_list(std::string_view name) {
  if (name == "english") return english_stop_list;
  if (name == "japanese") return japanese_stop_list;
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  if (std::filesystem::exists(status) && !std::filesystem::is_directory(status))
    return std::nullopt;
  return further_stop_list(name);
}

}  // namespace tfidf
