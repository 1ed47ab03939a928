#include "tests/core/model_support.h"

using namespace attnlab;

TEST_CASE("A run of combining marks is limited", "[limits]") {
    const ModelPtr model = test::modelNamed(GENERATE("en-fr-seq2seq", "bert"));
    const std::string mark = GENERATE("\u0301", "\u0323\u200d", "\uff9e");
    std::string text = "e";
    for (int i = 0; i < 100; ++i)
        text += mark;
    CHECK_NOTHROW(model->sourceTokenizer().encode(text + text));
    CHECK_THROWS_WITH(model->sourceTokenizer().encode(text + mark), Catch::Contains("more than 100 accents"));
}
