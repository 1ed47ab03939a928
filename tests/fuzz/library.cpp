#include "tests/fuzz/target.h"
#include "ui/lessons/embeddings/word_vectors.h"
#include "ui/library/hub/cache.h"
#include "ui/library/hub/proxy.h"
#include "ui/library/hub/replies.h"
#include "ui/library/hub/snapshot.h"
#include "ui/library/languages.h"
#include "ui/library/pack_files.h"
#include "ui/library/pocket_sentences.h"

namespace attnlab::fuzz {
namespace {

void usePack(const QString& folder) {
    const LanguagePack pack = readLanguagePack(folder);
    require(pack.letter.isValid() && pack.examples.size() > 1, "a pack has a script and two examples");
    for (const QString& name : pack.lessonExamples.keys())
        require(!pack.example(name).isEmpty() &&
                    !mustWork([&] { return pack.exampleRow(name, 1); }).isEmpty(),
                "a lesson's example has a text");
}

void useVectors(const QString& folder) {
    namespace embeddings = lessons::embeddings;
    const embeddings::WordVectors known(LanguagePack{.source = "en", .vectors = folder + "/vectors"});
    const auto last = static_cast<int>(known.words.size()) - 1;
    require(embeddings::cosineWorking(known, known.vectors, 0, last).contains('='), "a cosine is worked out");
    require(std::abs(known.vectors.row(0).dot(known.vectors.row(last))) < 1.03, "a cosine is at most 1");
    require(known.neighbourCounts(last).sum() <= known.totals[last], "a word's neighbours are in its total");
}

void useQuality(const QString& folder) {
    const QualityByLength quality = readQualityByLength(folder + "/quality-by-length.json");
    require(std::ranges::max(quality.withAttention) <= 100 && std::ranges::min(quality.withoutAttention) >= 0,
            "BLEU is a percentage");
}

void useSentences(const QString& folder) {
    const PocketSentences sentences = readPocketSentences(folder + "/sentences.json");
    require(sentences.include(sentences.examples.at(0)), "the pocket model can read its example");
}

const std::vector<std::string> packFiles{"pack.json", "quality-by-length.json", "sentences.json",
                                         "vectors.words", "vectors.safetensors"};

void runPack(std::string_view input) {
    const QString folder = nameOfFile(asFolder(input, packFiles));
    int readings = 0;
    for (const auto use : {usePack, useVectors, useQuality, useSentences})
        readings += accepts([&] { use(folder); }) ? 1 : 0;
    if (readings == 0)
        throw Error("It has no file of a pack.");
}

Inputs packSeeds() {
    return {packedFolder("resources/languages/zh-en", {"pack.json"}),
            packedFolder("resources/languages/en-fr", {"quality-by-length.json"}),
            packedFolder("resources/models/en-fr-pocket", {"sentences.json"}),
            packedFolder("tests/fuzz/seeds/pack", packFiles)};
}

void requireWithin(const QString& folder, const QString& path) {
    require(QFileInfo(QDir::cleanPath(path)).path() == QDir::cleanPath(folder) &&
                !path.mid(folder.size()).contains('\\'),
            "no name leads out of its folder");
}

/// As a reply's headers, and as the proxy's variables, one on each line. Nothing is sent anywhere.
void readAsHeaders(const QByteArray& lines) {
    ReplyHeaders headers;
    for (const QByteArray& line : lines.split('\n'))
        headers[line.left(line.indexOf(':'))] = line.mid(line.indexOf(':') + 1);
    require(askedWait(429, headers).value_or(1) > 0, "a wait is positive");
    const QString commit = QString::fromLatin1(headers["x-repo-commit"]);
    if (const std::optional<HubFile> file = describedFile("config.json", commit, headers)) {
        require(file->size >= 0, "a file has a size");
        requireWithin("/blobs", "/blobs/" + file->blob);
        requireWithin("/snapshots", "/snapshots/" + commit);
    }
    accepts([&] {
        const QNetworkProxy proxy =
            proxyFor(QUrl("https://hub.invalid"),
                     {.https = headers["https_proxy"], .exceptions = headers["no_proxy"]});
        require(proxy.type() == QNetworkProxy::NoProxy || proxy.type() == QNetworkProxy::DefaultProxy ||
                    !proxy.hostName().isEmpty(),
                "a proxy has a host");
    });
}

const std::vector<std::string> cacheFiles{"headers",
                                          "refs/main",
                                          "trees/c.json",
                                          "snapshots/c/config.json",
                                          "snapshots/c/tokenizer_config.json",
                                          "snapshots/c/model.safetensors.index.json"};

void runHub(std::string_view input) {
    const QString repository = nameOfFile(asFolder(input, cacheFiles));
    readAsHeaders(smallCachedFile(repository + "/headers"));
    if (const std::optional<Snapshot> snapshot = Snapshot::ofMain(repository)) {
        requireWithin(repository + "/snapshots", snapshot->folder());
        for (const QString& file : snapshot->missingFiles())
            requireWithin(snapshot->folder(), snapshot->folder() + '/' + file);
        snapshot->mayLackChatTemplate();
    }
}

} // namespace

const Target packFolder{"pack", runPack, packSeeds};
const Target hubAnswer{"hub", runHub, [] { return filesIn("tests/fuzz/seeds/hub"); }};

} // namespace attnlab::fuzz
