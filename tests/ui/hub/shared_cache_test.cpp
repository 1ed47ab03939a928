#include "core/error.h"
#include "tests/ui/hub/hub_fixture.h"

#include <QDateTime>
#include <catch2/catch.hpp>

using namespace attnlab;
using attnlab::test::HubFixture;
using Catch::Contains;

namespace {

struct SharedCache : HubFixture {
    SharedCache() {
        hub.files = {{"config.json", R"({"model_type": "bert"})"},
                     {"vocab.txt", "Cased"},
                     {"tokenizer_config.json", R"({"do_lower_case": false})"},
                     {"model.safetensors", weights}};
    }

    static void age(const QString& path, int seconds) {
        QFile file(path);
        REQUIRE(file.open(QIODevice::ReadWrite));
        REQUIRE(
            file.setFileTime(QDateTime::currentDateTime().addSecs(-seconds), QFile::FileModificationTime));
    }

    /// What hf_hub_download leaves.
    void fetchAsPython(const QList<QByteArray>& names) {
        write(repository + "/refs/main", LoopbackHub::commit);
        age(repository + "/refs/main", 10);
        QDir().mkpath(locks);
        for (const QByteArray& name : names)
            write(snapshot + '/' + name, hub.files[name]);
    }

    bool isCached() const { return cachedModelFolder("owner/model", settings) == snapshot; }

    QString repository = settings.cache + "/models--owner--model";
    QString locks = settings.cache + "/.locks/models--owner--model";
    QString snapshot = repository + "/snapshots/" + LoopbackHub::commit;
    QString absent = repository + "/.no_exist/" + LoopbackHub::commit;
    QString lock = repository + "/attnlab.lock";
};

} // namespace

TEST_CASE_METHOD(SharedCache, "A snapshot that Python filled in part is completed, not used", "[hub]") {
    fetchAsPython({"config.json", "vocab.txt", "model.safetensors"});
    CHECK_FALSE(isCached());
    settings.offline = true;
    CHECK_THROWS_WITH(fetch(), Contains("only part of owner/model") && Contains("tokenizer_config.json"));
    settings.offline = false;
    CHECK(planDownload("owner/model", settings).missingBytes == hub.files["tokenizer_config.json"].size());
    fetch();
    CHECK(isCached());
    CHECK(QFile::exists(absent + "/tokenizer.json"));
    CHECK_FALSE(QFile::exists(absent + "/tokenizer_config.json"));
    QFile::remove(snapshot + "/tokenizer_config.json");
    CHECK_FALSE(isCached());
}

TEST_CASE_METHOD(SharedCache, "Python's records of what the hub lacks make a snapshot whole", "[hub]") {
    fetchAsPython(hub.files.keys());
    CHECK_FALSE(isCached());
    SECTION("one by one") {
        for (const char* name : {"tokenizer.json", "special_tokens_map.json", "added_tokens.json"})
            write(absent + '/' + name, {});
    }
    SECTION("as a listing") {
        write(repository + "/trees/" + LoopbackHub::commit + ".json", R"({"files": {"vocab.txt": {}}})");
    }
    SECTION("by having fetched everything") {
        write(snapshot + "/.gitattributes", {});
    }
    CHECK(isCached());
}

TEST_CASE_METHOD(SharedCache, "A download of the first release, which kept no records, is whole", "[hub]") {
    hub.files.remove("tokenizer_config.json");
    fetch();
    QDir(repository + "/.no_exist").removeRecursively();
    SECTION("copied, with new dates") {
        age(repository + "/refs/main", 10);
    }
    SECTION("used by Python since") {
        QDir().mkpath(locks);
        write(absent + "/adapter_config.json", {});
    }
    CHECK(isCached());
}

TEST_CASE_METHOD(SharedCache, "Another revision is never taken for main", "[hub]") {
    fetch();
    QFile::rename(repository + "/refs/main", repository + "/refs/step1000");
    CHECK(cachedModels(settings).isEmpty());
    settings.offline = true;
    CHECK_THROWS_WITH(fetch(), Contains("other revisions") && Contains(repository.toStdString()));
    write(repository + "/refs/main", QByteArray(40, 'b'));
    CHECK(cachedModels(settings).isEmpty());
}

TEST_CASE_METHOD(SharedCache, "Another machine's lock holds only while it is fresh", "[hub]") {
    write(lock, "4242\nattnlab\nlab-pc-7\n0123456789abcdef0123456789abcdef\nanother-boot\n");
    CHECK_THROWS_WITH(fetch(), Contains("lab-pc-7") && Contains(lock.toStdString()));
    age(lock, 120);
    CHECK(fetch() == snapshot);
    CHECK_FALSE(QFile::exists(lock));
}

TEST_CASE_METHOD(SharedCache, "A download keeps its lock fresh while it waits", "[hub]") {
    const DownloadPlan plan = planDownload("owner/model", settings);
    hub.failingMethod = "GET";
    hub.failures = {503};
    QDateTime aged, seen;
    settings.waiting = [&](const QString&) {
        age(lock, 120);
        aged = QFileInfo(lock).lastModified();
    };
    settings.sleep = [&](std::chrono::milliseconds) { seen = QFileInfo(lock).lastModified(); };
    download(plan, settings, [](qint64) {});
    CHECK(aged.secsTo(seen) > 60);
}
