#include "core/error.h"
#include "tests/ui/files/obstacles.h"
#include "tests/ui/hub/hub_fixture.h"

#include <catch2/catch.hpp>

using namespace attnlab;
using attnlab::test::HubFixture;
using Catch::Contains;

TEST_CASE_METHOD(HubFixture, "A download puts only what is needed into the standard cache", "[hub]") {
    const DownloadPlan plan = planDownload("owner/model", settings);
    CHECK(plan.missingBytes == weights.size() + 24);
    CHECK_FALSE(QFile::exists(settings.cache));

    const QString repository = settings.cache + "/models--owner--model";
    const QString folder = fetch();
    CHECK(folder == repository + "/snapshots/" + LoopbackHub::commit);
    CHECK(QDir(folder).entryList(QDir::Files) ==
          QStringList{"config.json", "model.safetensors", "tokenizer.json"});
    CHECK(contentOf(folder + "/model.safetensors") == weights);
    CHECK(contentOf(repository + "/refs/main") == LoopbackHub::commit);
    CHECK(progress == plan.totalBytes);
    CHECK(cachedModelFolder("owner/model", settings) == folder);
    CHECK(cachedModels(settings) == QStringList{"owner/model"});
    CHECK(planDownload("owner/model", settings).missingBytes == 0);
}

TEST_CASE_METHOD(HubFixture, "The oldest models are found under either name", "[hub]") {
    fetch();
    const bool full = GENERATE(true, false);
    QDir(settings.cache)
        .rename("models--owner--model", full ? "models--openai-community--gpt2" : "models--gpt2");
    CHECK(cachedModelFolder(full ? "gpt2" : "openai-community/gpt2", settings).has_value());
    CHECK_FALSE(cachedModelFolder("someone/gpt2", settings).has_value());
}

TEST_CASE_METHOD(HubFixture, "A cancelled download goes on from where it stopped", "[hub]") {
    hub.mostBytes = 10000;
    CHECK_THROWS_AS(fetch([&] { return progress >= 10000; }), Cancelled);
    CHECK_FALSE(cachedModelFolder("owner/model", settings).has_value());
    CHECK(planDownload("owner/model", settings).missingBytes == weights.size() - 10000);

    hub.honoursRanges = GENERATE(true, false);
    hub.mostBytes = -1;
    CHECK(contentOf(fetch() + "/model.safetensors") == weights);
    CHECK(hub.requests.last().headers["range"] == "bytes=10000-");
}

TEST_CASE_METHOD(HubFixture, "A dropped connection is taken up again while that helps", "[hub]") {
    hub.mostBytes = 7000;
    hub.honoursRanges = false;
    CHECK_THROWS_WITH(fetch(), Contains("model.safetensors broke off"));
    hub.honoursRanges = true;
    CHECK(contentOf(fetch() + "/model.safetensors") == weights);
}

TEST_CASE_METHOD(HubFixture, "A download that can't be written says so, and can be taken up again", "[hub]") {
    const auto write = [&] { fetch(); };
    CHECK_THAT(test::failureUnder<test::ReadOnlyFolder>(home.path(), write), Contains("could not be made"));
    CHECK_THAT(test::failureUnder<test::FullDisk>(10000, write), Contains("could not be written"));
    CHECK_FALSE(cachedModelFolder("owner/model", settings).has_value());
    CHECK(contentOf(fetch() + "/model.safetensors") == weights);
    CHECK(hub.requests.last().headers["range"] == "bytes=10000-");
}

TEST_CASE_METHOD(HubFixture, "Damaged weights are never kept", "[hub]") {
    hub.corrupts = true;
    CHECK_THROWS_WITH(fetch(), Contains("damaged"));
    CHECK(planDownload("owner/model", settings).missingBytes == weights.size());
}

TEST_CASE_METHOD(HubFixture, "The token goes to the endpoint and nowhere else", "[hub]") {
    LoopbackHub store;
    store.files = hub.files;
    hub.store = store.address();
    settings.token = "made-up";
    CHECK(contentOf(fetch() + "/model.safetensors") == weights);
    for (const LoopbackHub::Request& request : hub.requests)
        CHECK(request.headers["authorization"] == "Bearer made-up");
    REQUIRE(store.requests.size() == 1);
    CHECK_FALSE(store.requests[0].headers.contains("authorization"));
}

TEST_CASE_METHOD(HubFixture, "A sharded model is cached once it has every shard", "[hub]") {
    shardAs("2.safetensors");
    const QString folder = fetch();
    CHECK(contentOf(folder + "/2.safetensors") == "second");
    CHECK(cachedModelFolder("owner/model", settings) == folder);
    QFile::remove(folder + "/2.safetensors");
    CHECK(cachedModels(settings).isEmpty());
}

TEST_CASE_METHOD(HubFixture, "No name leads out of the cache", "[hub]") {
    for (const char* name : {"../model", "owner/..", "/model", "a/b/c", "a\\b", "a--b", "a/b?c", "C:b", ""})
        CHECK_THROWS_WITH(planDownload(name, settings), Contains("neither a folder nor"));
    CHECK(hub.requests.isEmpty());
    shardAs("../../../../2.safetensors");
    CHECK_THROWS_WITH(fetch(), Contains("not a safetensors file beside it"));
    CHECK(QDir(home.path()).isEmpty());
}

TEST_CASE_METHOD(HubFixture, "A model that can't be had or run is refused before any download", "[hub]") {
    settings.offline = true;
    CHECK_THROWS_WITH(fetch(), Contains("HF_HUB_OFFLINE"));
    CHECK(hub.requests.isEmpty());
    settings.offline = false;
    CHECK_THROWS_WITH(planDownload("owner/other", settings), Contains("no model named owner/other"));
    hub.files.remove("model.safetensors");
    CHECK_THROWS_WITH(fetch(), Contains("pickled"));
    hub.files["config.json"] = R"({"model_type": "whisper"})";
    CHECK_THROWS_WITH(fetch(), Contains("whisper"));
    hub.status = 401;
    CHECK_THROWS_WITH(fetch(), Contains("HF_TOKEN"));
    hub.status = 503;
    CHECK_THROWS_WITH(fetch(), Contains("HTTP 503"));
    CHECK(QDir(home.path()).isEmpty());
}

TEST_CASE("The standard variables say where models are", "[hub]") {
    QProcessEnvironment environment;
    CHECK(hubSettings(environment).cache == QDir::homePath() + "/.cache/huggingface/hub");
    CHECK_FALSE(hubSettings(environment).offline);
    environment.insert("HF_HOME", "~/models");
    CHECK(hubSettings(environment).cache == QDir::homePath() + "/models/hub");
    environment.insert("HF_HUB_CACHE", "~/hub");
    environment.insert("HF_ENDPOINT", "mirror.example/hf/");
    environment.insert("HF_HUB_OFFLINE", "TRUE");
    const HubSettings settings = hubSettings(environment);
    CHECK(settings.cache == QDir::homePath() + "/hub");
    CHECK(settings.endpoint == QUrl("https://mirror.example/hf"));
    CHECK(settings.offline);
}
