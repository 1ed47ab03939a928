#include "ui/lessons/seq2seq/samples.h"

namespace attnlab::lessons::seq2seq {

std::vector<Sample> samplesByLength(const QString& pair) {
    if (pair == "zh-en")
        return {
            {"他很忙。", "He is very busy.", "he is busy.", "他很忙。"},
            {"我妹妹想学法语。", "My sister wants to learn French.", "my sister wants to learn french.",
             "我妹妹想学法语。"},
            {"我父亲昨天给我买了一辆新自行车。", "My father bought a new bicycle for me yesterday.",
             "my father bought a new car for me.", "我父亲给我买了一辆新*汽车。*"},
            {"汤姆住在波士顿。他的妹妹在医院工作。", "Tom lives in Boston. His sister works in the hospital.",
             "tom lives in boston. he is a doctor.", "汤姆住在波士顿。*他是医生。*"},
            {"今天下雨了。我把伞忘在学校了。我妈妈非常生气。你能帮我吗？",
             "It is raining today. I left my umbrella at school. My mother is very angry. Can you help me?",
             "it is raining. i am not going to school. i am very busy today. i am going to the airport to "
             "see "
             "your mother.",
             "下雨了。我*不去*学校。*我今天很忙。我要去机场见你*妈妈。"}};
    return {
        {"He is very busy.", "Il est très occupé.", "il est très occupé.", "He is very busy."},
        {"My sister wants to learn French this year.", "Ma sœur veut apprendre le français cette année.",
         "ma sœur veut parler de l'argent à l'école.", "My sister wants to *talk about money at school.*"},
        {"My father bought a new bicycle for my little brother last week.",
         "Mon père a acheté un nouveau vélo à mon petit frère la semaine dernière.",
         "mon père a acheté un chien à mon frère.", "My father bought a *dog *for my brother."},
        {"Tom lives in Boston with his parents. His sister works in a small hospital near the station.",
         "Tom vit à Boston avec ses parents. Sa sœur travaille dans un petit hôpital près de la gare.",
         "tom vit à boston avec sa maison. il y a quelques minutes de retour à la maison.",
         "Tom lives in Boston with his *house. A few minutes ago, back at home.*"},
        {"It rained all day. I left my umbrella at school this morning. My mother is very angry with me. "
         "Can you help me find it?",
         "Il a plu toute la journée. J'ai laissé mon parapluie à l'école ce matin. Ma mère est très en "
         "colère contre moi. Peux-tu m'aider à le trouver ?",
         "il a pris toute la journée de la maison. je suis allé à la maison. je veux que tu me fais mieux "
         "de vous rendre visite. il a fait la maison de l'école.",
         "It *took *all day *from the house. I went home. I want you to do me better to visit you. He made "
         "the house of the *school."}};
}

Sample twoClauses(const QString& pair) {
    if (pair == "zh-en")
        return {"我妈妈喜欢喝茶，我爸爸喜欢喝咖啡。", "My mother likes tea, my father likes to drink coffee.",
                "my mother likes tea, please.", "我妈妈喜欢喝茶，*请。*"};
    return {"My sister has a black dog, and my brother has a white cat.",
            "Ma sœur a un chien noir et mon frère a un chat blanc.",
            "ma sœur est un petit garçon avec moi, le chien est un petit ami.",
            "My sister *is *a *little boy with me, the *dog *is *a *boyfriend.*"};
}

} // namespace attnlab::lessons::seq2seq
