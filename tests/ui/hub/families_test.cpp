#include "core/error.h"
#include "tests/ui/hub/hub_fixture.h"

#include <catch2/catch.hpp>

using namespace attnlab;
using attnlab::test::HubFixture;

TEST_CASE_METHOD(HubFixture, "A model too large for the memory is refused before it is fetched", "[hub]") {
    hub.claimedBytes = (qsizetype{1} << 40) - 1;
    CHECK_THROWS_WITH(fetch(), Catch::Contains("owner/model is too large for this machine"));
    for (const LoopbackHub::Request& request : hub.requests)
        CHECK((request.method == "HEAD" || request.path.endsWith("config.json")));
}

TEST_CASE_METHOD(HubFixture, "A Marian model comes with both its SentencePiece models", "[hub]") {
    hub.files.remove("tokenizer.json");
    hub.files["config.json"] = R"({"model_type": "marian"})";
    hub.files["source.spm"] = "source";
    hub.files["target.spm"] = "target";
    const QString folder = fetch();
    for (const char* file : {"source.spm", "target.spm", "vocab.json"})
        CHECK(contentOf(folder + '/' + file) == hub.files[file]);
    CHECK(cachedModelFolder("owner/model", settings) == folder);
}
