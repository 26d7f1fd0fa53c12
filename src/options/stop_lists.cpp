// Function words only: a word that can be a topic, such as "fire" or "system", is better left to
// the idf. Models hold the words themselves, so these lists may change.
#include "options/stop_lists.hpp"

#include <array>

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

constexpr std::string_view arabic_stop_list =
    // Prepositions
    "في من إلى الى على عن مع حتى منذ عند لدى بين بعد قبل خلال حول دون ضد نحو فوق تحت عبر "
    // Pronouns, alone and after a preposition
    "أنا انا نحن أنت انت أنتم هو هي هما هم هن له لها لهم لنا لي لك به بها بهم فيه فيها منه "
    "منها منهم عليه عليها عليهم عنه عنها إليه "
    // Demonstratives, relatives and question words
    "هذا هذه هذان هؤلاء ذلك تلك أولئك هنا هناك الذي التي الذين اللذان ما ماذا متى أين كيف "
    "لماذا كم هل أي "
    // Conjunctions, particles and auxiliaries
    "و أو او أم ثم لكن بل أن ان إن أنه أنها لأن إذا اذا إذ لو كما حيث بينما عندما لا لم لن "
    "ليس قد لقد سوف إلا الا غير كل بعض أيضا فقط جدا يا كان كانت كانوا يكون تكون وهو وهي وفي "
    "ومن وقد ولا وما وكان ";

constexpr std::string_view catalan_stop_list =
    // Articles and prepositions
    "el la els les un una uns unes al als del dels pel pels a amb de des en entre per sense "
    "sobre sota fins cap contra durant "
    // Pronouns and determiners
    "jo tu ell ella nosaltres vosaltres ells elles em et es ens us li hi ho me te se ne meu "
    "meva teu teva seu seva seus seves nostre nostra vostre vostra aquest aquesta aquests "
    "aquestes aquell aquella això allò que què qui qual tot tota tots totes cada altre altra "
    "altres algun alguna "
    // Auxiliaries
    "ser sóc soc ets és som sou són era eren serà sigui he has ha hem heu han havia haver "
    "està estan vaig va vam van "
    // Conjunctions and adverbs
    "i o ni però sinó si perquè com quan on mentre doncs no ja també més molt tan només "
    "encara aquí allà ";

constexpr std::string_view danish_stop_list =
    // Articles and pronouns
    "en et den det de denne dette disse jeg mig du dig han ham hun hende vi os i jer dem sig "
    "man min mit mine din dit dine sin sit sine hans hendes dens vores jeres deres der som "
    "hvem hvad hvilken alle alt hver nogen noget nogle ingen anden andet andre selv "
    // Auxiliaries
    "være er var været have har havde haft blive bliver blev blevet kan kunne skal skulle vil "
    "ville må "
    // Prepositions
    "af ad efter for fra før gennem hos med mellem mod om over på til uden under ved op ned "
    "ud ind "
    // Conjunctions and adverbs
    "og eller men at hvis fordi da når mens end så ikke også kun jo nu her hvor hvordan "
    "hvorfor meget mere dog ";

constexpr std::string_view dutch_stop_list =
    // Articles and determiners
    "de het een deze dit die dat elk elke ieder iedere alle geen zo'n veel meer andere "
    // Pronouns
    "ik mij me mijn jij je jou jouw u uw hij hem zijn zij ze haar wij we ons onze jullie hen "
    "hun zich zelf men wie wat welk welke iets niets alles "
    // Auxiliaries
    "ben bent is was waren geweest heb hebt heeft hebben had hadden word wordt worden werd "
    "werden zal zullen zou zouden kan kunnen kon moet moeten mag wil "
    // Prepositions
    "aan achter bij door in met na naar om onder op over per sinds te tegen tot tussen uit "
    "van vanaf voor zonder "
    // Conjunctions and adverbs
    "en of maar want dus als dan omdat terwijl toen hoewel er hier daar waar hoe waarom "
    "wanneer niet wel ook nog al nu toch zo ";

constexpr std::string_view finnish_stop_list =
    // Pronouns
    "minä sinä hän me te he minun sinun hänen meidän teidän heidän minua sinua häntä meitä "
    "heitä minulla hänellä meillä heillä se sen sitä siinä siitä siihen sillä sille ne niiden "
    "niitä tämä tämän tätä tässä tästä tähän nämä näiden tuo nuo joka jonka jota jossa josta "
    "johon jotka joiden joita mikä minkä mitä missä kuka itse kaikki jokin muu "
    // Auxiliaries and negation
    "olla olen olet on olemme olette ovat oli olin olivat ollut olleet olisi ole en et ei "
    "emme ette eivät voi "
    // Adpositions
    "kanssa mukaan ennen jälkeen aikana ilman kautta yli "
    // Conjunctions and adverbs
    "ja sekä tai vai mutta vaan että jotta koska kun jos vaikka kuin eli niin myös vain jo "
    "vielä nyt sitten miten miksi ";

constexpr std::string_view french_stop_list =
    // Articles and determiners
    "le la les un une des du au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre "
    "nos votre vos leur leurs quel quelle quels quelles chaque quelques tout toute tous "
    "toutes autre autres même aucun aucune "
    // Pronouns
    "je tu il elle on nous vous ils elles me te se moi toi soi lui eux y en qui que quoi dont "
    "où celui celle ceux celles ceci cela ça "
    // Auxiliaries
    "être suis es est sommes êtes sont étais était étaient sera seront serait soit fut avoir "
    "ai as a avons avez ont avais avait avaient aura auront aurait ait eu "
    // Prepositions
    "à de dans par pour sur sous avec sans chez entre vers contre depuis pendant avant après "
    "selon parmi "
    // Conjunctions and adverbs
    "et ou mais donc ni car si comme quand lorsque parce puis alors ne pas non plus très trop "
    "aussi encore déjà ici là comment pourquoi "
    // Elided forms, and what is left of them where the apostrophe separates words
    "c'est c'était d'un d'une j'ai l'on l'a l'un n'a n'est n'ont n'y qu'il qu'elle qu'ils "
    "qu'on qu'un qu'une s'est s'il jusqu'à c d j l m n s t qu jusqu lorsqu puisqu ";

constexpr std::string_view german_stop_list =
    // Articles and determiners
    "der die das des dem den ein eine einer eines einem einen kein keine keiner keinem keinen "
    "dieser diese dieses diesem diesen jeder jede jedes jedem jeden alle allen aller alles "
    "einige andere anderen welcher welche welches "
    // Pronouns
    "ich mich mir du dich dir er ihn ihm sie es wir uns ihr euch ihnen sich man mein meine "
    "meiner meinem meinen dein deine sein seine seiner seines seinem seinen ihre ihrer ihres "
    "ihrem ihren unser unsere euer eure wer wen wem was dessen deren denen etwas nichts "
    "selbst "
    // Auxiliaries
    "bin bist ist sind seid war waren gewesen sei wäre haben habe hast hat habt hatte hatten "
    "hätte werden werde wirst wird wurde wurden worden würde würden kann können konnte könnte "
    "muss müssen soll sollen sollte will wollen darf "
    // Prepositions, alone and with an article
    "ab an auf aus bei bis durch für gegen hinter in mit nach neben ohne seit über um unter "
    "von vor während wegen zu zwischen am ans beim im ins vom zum zur "
    // Conjunctions and adverbs
    "und oder aber denn sondern dass weil wenn ob als wie obwohl damit da dann doch also auch "
    "nur noch schon sehr so nicht hier dort wo wann warum dabei dafür dazu davon ";

constexpr std::string_view hindi_stop_list =
    // Postpositions
    "का की के को ने से में पर तक लिए साथ बाद द्वारा "
    // Pronouns
    "मैं मुझे मेरा मेरी मेरे हम हमें हमारा हमारी हमारे तुम आप आपका आपकी आपके यह ये वह वे वो "
    "इस इसे इसका इसकी इसके उस उसे उसका उसकी उसके उसने इन उन उनका उनकी उनके उन्हें उन्होंने "
    "अपना अपनी अपने जो जिस जिन क्या कौन कोई किसी कुछ सब सभी "
    // Auxiliaries
    "है हैं हूँ हूं हो था थी थे होता होती होते होगा हुआ हुई हुए रहा रही रहे गया गई गए सकता "
    "सकती सकते "
    // Conjunctions and particles
    "और या तथा एवं लेकिन कि क्योंकि अगर यदि तो जब तब भी ही न नहीं यहाँ वहाँ कहाँ क्यों कैसे "
    "बहुत ";

constexpr std::string_view indonesian_stop_list =
    // Pronouns and determiners
    "saya aku kamu anda dia ia kami kita mereka ini itu tersebut yang para sebuah suatu "
    "setiap semua beberapa lain apa siapa mana "
    // Auxiliaries
    "adalah ialah merupakan ada akan sudah telah sedang masih belum bisa dapat harus "
    // Prepositions
    "di ke dari pada kepada dalam untuk bagi dengan oleh tentang terhadap antara sejak hingga "
    "sampai tanpa sebagai seperti "
    // Conjunctions and particles
    "dan atau serta tetapi tapi namun karena jika kalau bahwa agar sehingga ketika setelah "
    "sebelum maka lalu tidak tak bukan juga hanya saja sangat lebih lagi pun sini sana "
    "bagaimana mengapa kapan ";

constexpr std::string_view italian_stop_list =
    // Articles and prepositions
    "il lo la i gli le un uno una di a ad da in con su per tra fra senza verso contro dopo "
    "del dello della dei degli delle al allo alla ai agli alle dal dallo dalla dai dagli "
    "dalle nel nello nella nei negli nelle sul sullo sulla sui sugli sulle col "
    // Pronouns and determiners
    "io tu lui lei noi voi loro mi ti si ci vi ne li me te sé mio mia miei mie tuo tua suo "
    "sua suoi sue nostro nostra vostro vostra questo questa questi queste quel quello quella "
    "quelli quelle ciò che chi cui quale quali ogni tutto tutta tutti tutte altro altra altri "
    "altre "
    // Auxiliaries
    "essere sono sei è siamo siete era erano fu sarà sarebbe sia avere ho hai ha abbiamo "
    "avete hanno aveva avevano abbia "
    // Conjunctions and adverbs
    "e ed o ma però né se perché come quando dove mentre quindi non più anche già ancora "
    "molto così qui là "
    // Elided forms, and what is left of them where the apostrophe separates words
    "c'è c'era l'ho l'ha l d c all dall dell nell sull quest quell ";

constexpr std::string_view norwegian_stop_list =
    // Articles and pronouns
    "en ei et den det de denne dette disse jeg meg du deg han ham hun henne vi oss dere dem "
    "seg man min mitt mine din ditt dine sin sitt sine hans hennes vårt våre deres som hvem "
    "hva hvilken alle alt hver noen noe ingen annen annet andre selv "
    // Auxiliaries
    "være er var vært ha har hadde hatt bli blir ble blitt kan kunne skal skulle vil ville må "
    // Prepositions
    "av etter for fra før gjennom hos i med mellom mot om over på til uten under ved opp ned "
    "ut inn "
    // Conjunctions and adverbs
    "og eller men at å hvis fordi da når mens enn så ikke også bare jo nå her der hvor "
    "hvordan hvorfor mye mer "
    // Nynorsk
    "eg ho dei ein eit ikkje kva frå vere ";

constexpr std::string_view portuguese_stop_list =
    // Articles and prepositions
    "o a os as um uma uns umas de em por para com sem sob sobre entre até desde contra após "
    "do da dos das no na nos nas ao à aos às pelo pela pelos pelas num numa pra "
    // Pronouns and determiners
    "eu tu ele ela nós vós eles elas você vocês me te se lhe lhes mim meu minha meus minhas "
    "teu tua seu sua seus suas nosso nossa dele dela deles delas este esta estes estas esse "
    "essa esses essas aquele aquela isto isso aquilo deste desta desse dessa neste nesta "
    "nesse nessa que quem qual quais cada todo toda todos todas outro outra outros outras "
    "algum alguma "
    // Auxiliaries
    "ser sou é somos são era eram foi foram será seria seja sido estar estou está estamos "
    "estão estava ter tenho tem temos têm tinha há havia "
    // Conjunctions and adverbs
    "e ou mas nem porque pois como quando onde enquanto então não já também mais muito tão só "
    "ainda aqui ali lá ";

constexpr std::string_view russian_stop_list =
    // Prepositions
    "в во на с со к ко у о об от до из за по под над при про для без через между перед после "
    // Pronouns
    "я меня мне мной ты тебя тебе он его ему им него нему ним нём нем она её ее ей неё нее "
    "ней оно мы нас нам нами вы вас вам вами они их них ими ними себя себе мой моя моё мои "
    "твой наш наша наши ваш свой своя свои своих своей своего этот эта это эти этого этой "
    "этом этих эту тот та то те того той том тем тех такой весь вся всё все всех всего сам "
    "каждый кто что чего чем какой который которая которое которые которых которого которой "
    // Auxiliaries
    "быть был была было были будет будут есть может можно "
    // Conjunctions, particles and adverbs
    "и а но или да если чтобы потому хотя как когда где куда почему так также тоже не ни нет "
    "же ли бы вот ведь даже только уже ещё еще очень здесь тут там тогда ";

constexpr std::string_view spanish_stop_list =
    // Articles and prepositions
    "el la los las lo un una unos unas al del a ante con contra de desde durante en entre "
    "hacia hasta para por según sin sobre tras "
    // Pronouns and determiners
    "yo tú él ella ello nosotros vosotros ellos ellas usted ustedes me te se nos os le les mí "
    "ti mi mis tu tus su sus nuestro nuestra nuestros nuestras este esta esto estos estas ese "
    "esa eso esos esas aquel aquella que qué quien quién quienes cual cuál cuales cada todo "
    "toda todos todas otro otra otros otras algún alguna algunos algunas algo nada mismo "
    "misma "
    // Auxiliaries
    "ser soy eres es somos son era eran fue fueron será sería sea sido estar estoy estás está "
    "estamos están estaba haber he has ha hemos han hay había habían haya "
    // Conjunctions and adverbs
    "y e o u ni pero sino aunque porque pues si como cómo cuando cuándo donde dónde mientras "
    "no ya también más muy tan así aún aquí ahí allí ";

constexpr std::string_view swedish_stop_list =
    // Articles and pronouns
    "en ett den det de denna detta dessa jag mig du dig han honom hon henne vi oss ni er dem "
    "sig man min mitt mina din ditt dina sin sitt sina hans hennes dess vårt våra deras som "
    "vem vad vilken vilket vilka alla allt varje någon något några ingen inget annan annat "
    "andra själv "
    // Auxiliaries
    "vara är var varit ha har hade haft bli blir blev blivit kan kunde ska skall skulle vill "
    "måste "
    // Prepositions
    "av efter för från före genom hos i inom med mellan mot om på till under utan vid åt över "
    "upp ner ut in "
    // Conjunctions and adverbs
    "och eller men att eftersom då när medan än så inte ej också även bara ju nu här där hur "
    "varför mycket mer ";

constexpr std::string_view turkish_stop_list =
    // Pronouns and determiners
    "ben beni bana benim sen seni sana senin o onu ona onun onda ondan biz bizi bize bizim "
    "siz sizi size sizin onlar onları onların bu bunu buna bunun bunlar şu kendi bir biri her "
    "hiç bazı bütün tüm hep diğer ne kim hangi "
    // Postpositions
    "ile için gibi kadar göre sonra önce beri karşı rağmen üzere diye "
    // Auxiliaries and particles
    "olan olarak oldu olduğu olur idi ise değil var yok mi mı mu mü de da ki bile "
    // Conjunctions and adverbs
    "ve veya ya ama fakat ancak çünkü eğer hem yani daha en çok sadece böyle öyle nasıl neden "
    "niçin nerede burada orada ";

// In simplified characters, and then the traditional forms that differ.
constexpr std::string_view chinese_stop_list =
    // Particles
    "的 地 得 了 着 过 之 所 吗 呢 吧 啊 呀 啦 嘛 么 们 等 著 過 嗎 麼 們 "
    // Pronouns and determiners
    "我 你 您 他 她 它 我们 你们 他们 她们 它们 自己 我的 你的 他的 她的 这 那 这个 那个 这些 那些 "
    "这样 那样 这么 那么 这里 那里 这种 这是 此 其 该 每 各 某 一 个 一个 一些 其他 其中 谁 哪 "
    "什么 "
    "怎么 为什么 我們 你們 他們 她們 它們 這 這個 那個 這些 這樣 那樣 這麼 那麼 這裡 那裡 這種 "
    "這是 "
    "該 個 一個 誰 什麼 怎麼 為什麼 "
    // Auxiliaries and negation
    "是 有 会 能 要 可 可以 应该 不 没 没有 不是 就是 也是 都是 會 應該 沒 沒有 "
    // Prepositions
    "在 于 从 向 对 把 被 给 让 为 以 由 到 跟 比 对于 关于 由于 为了 上 中 下 里 於 從 對 給 讓 "
    "為 "
    "對於 關於 由於 為了 裡 "
    // Conjunctions and adverbs
    "和 与 及 以及 或 或者 而 而且 并 并且 但 但是 可是 不过 因为 所以 因此 如果 虽然 然后 还是 则 "
    "也 都 就 还 又 再 才 只 很 太 更 最 已 已经 将 却 與 並 並且 不過 因為 雖然 然後 還是 則 還 "
    "已經 將 卻 ";

// Korean joins its particles to the word before them, so the common joined forms are listed whole.
constexpr std::string_view korean_stop_list =
    // Pronouns and determiners
    "나 나는 나를 나의 나도 난 내 내가 저 저는 제 제가 너 너는 네가 우리 우리는 우리가 우리의 저희 "
    "그 그는 그가 그의 그를 그녀 그녀는 그들 그들은 이 이것 그것 이것은 그것은 이거 그거 이게 그게 "
    "이런 그런 저런 어떤 어느 모든 각 다른 여기 거기 누구 누가 무엇 뭐 무슨 "
    // Dependent nouns, and particles that stand alone after a foreign word or a bracket
    "것 것이 것은 것을 것으로 것이다 거 게 수 등 등의 등을 때 때문에 중 뿐 데 은 는 가 을 를 의 에 "
    "에서 에게 로 으로 와 과 도 "
    // Auxiliaries and light verbs
    "이다 있다 있는 있을 있고 있어 있었다 있습니다 없다 없는 하다 한다 했다 하는 하고 한 할 해 "
    "합니다 된다 됐다 되었다 되는 된 될 않다 않는 않은 않고 아니다 아니라 입니다 같은 "
    // Postpositions
    "대한 대해 위한 위해 통해 따라 의해 관한 "
    // Conjunctions and adverbs
    "그리고 그러나 하지만 그런데 근데 그래서 그러면 따라서 또 또한 또는 및 즉 안 못 더 좀 다 너무 "
    "매우 아주 가장 이미 왜 어떻게 이렇게 그렇게 ";

constexpr auto stop_lists = std::to_array<StopList>({
    {"english", english_stop_list, "the and of to is in for it you that with my was on this not "},
    {"japanese", japanese_stop_list, ""},
    {"arabic", arabic_stop_list, "في من على إلى الى عن مع أن ان لا ما هذا التي الذي بعد كل "},
    {"catalan", catalan_stop_list,
     "amb els és per dels als més però això aquest aquesta què també molt pel hi "},
    {"chinese", chinese_stop_list,
     "的 了 是 这 這 我们 我們 你 没有 沒有 很 吗 嗎 一个 他们 他們 "},
    {"danish", danish_stop_list,
     "og på til ikke det af jeg har som være hvad efter noget meget mig blev "},
    {"dutch", dutch_stop_list,
     "het een van niet voor zijn dat ik naar ook bij aan maar wordt heeft deze "},
    {"finnish", finnish_stop_list,
     "ja ei että oli ovat mutta myös kun niin tämä ole kuin joka nyt sen mitä "},
    {"french", french_stop_list,
     "les et est une pour dans du au sur pas qui avec à ce sont c'est "},
    {"german", german_stop_list,
     "und der das ist nicht ein eine zu auf für sich auch ich von dem wird "},
    {"hindi", hindi_stop_list, "का की के को ने से में पर है हैं और नहीं भी यह कि तो "},
    {"indonesian", indonesian_stop_list,
     "yang dan ini itu dengan untuk dari tidak ada akan ke pada juga saya di sudah "},
    {"italian", italian_stop_list,
     "di il che è della per non sono nel alla gli anche più dei delle questo "},
    {"korean", korean_stop_list,
     "이 그 수 있는 있다 및 등 한 더 것 하는 그리고 또 내가 너무 것이 "},
    {"norwegian", norwegian_stop_list,
     "og på til ikke det av jeg har som å hva etter noe ble meg fra "},
    {"portuguese", portuguese_stop_list,
     "em não uma com os ao é um na dos pelo foi mais são você da "},
    {"russian", russian_stop_list, "и в не на что с по это как из за от для но он к "},
    {"spanish", spanish_stop_list, "que y en por para con una es se su el lo como pero más está "},
    {"swedish", swedish_stop_list,
     "och att är på för inte det som till av jag har från ett också när "},
    {"turkish", turkish_stop_list,
     "bir ve bu için ile çok daha gibi ama olarak değil kadar sonra olan ne mi "},
});

}  // namespace

std::span<const StopList> built_in_stop_lists() {
  return stop_lists;
}

std::optional<std::string_view> built_in_stop_list(std::string_view name) {
  for (const StopList& list : stop_lists) {
    if (name == list.language) return list.words;
  }
  return std::nullopt;
}

std::vector<std::string_view> listed_words(std::string_view words) {
  std::vector<std::string_view> split;
  while (!words.empty()) {
    split.push_back(words.substr(0, words.find(' ')));
    words.remove_prefix(split.back().size() + 1);
  }
  return split;
}

std::string stop_list_names() {
  std::string names;
  for (const auto& list : stop_lists) names.append(names.empty() ? "" : ", ").append(list.language);
  return names;
}

}  // namespace tfidf
