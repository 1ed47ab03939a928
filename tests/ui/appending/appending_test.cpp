#include "core/model/model_trace.h"
#include "tests/ui/explore/explore_support.h"
#include "ui/explore/display.h"
#include "ui/explore/growing/growing_digests.h"
#include "ui/explore/wording.h"
#include "ui/library/models.h"

#include <QDir>
#include <QTemporaryDir>

#include <numeric>
#include <random>

using namespace attnlab;
using namespace attnlab::test;
using namespace attnlab::explore;

namespace {

/// From the whole matrix, cell by cell.
void checkDigest(const HeadDigest& digest, const Trace& trace, const Groups& shown, int side, bool mirrored) {
    const Matrix weights = trace.matrix(siteOf(digest.head, Stage::Weights));
    const Matrix scores = trace.matrix(siteOf(digest.head, Stage::Scores));
    const Matrix cells = reduced((scores.array() == -INFINITY).select(scores, weights), shown, shown);
    const auto groups = static_cast<int>(shown.size());
    const int height = std::max(1, qRound(1.0 * groups / side));
    const int size = (groups + height - 1) / height;
    Matrix thumbnail = Matrix::Constant(size, size, -INFINITY);
    for (int row = 0; row < groups; ++row) {
        for (int column = 0; column < groups; ++column) {
            float& cell = thumbnail(row / height, mirrored ? size - 1 - column / height : column / height);
            cell = std::max(cell, cells(row, column));
        }
    }
    const Matrix& ours = digest.thumbnail.values;
    REQUIRE((ours.rows() == size && ours.cols() == size));
    CHECK((ours.array() == thumbnail.array() || (ours - thumbnail).array().abs() < 1e-4F).all());
    CHECK((digest.extremes - extremesOf(cells)).norm() < 1e-4);
    const HeadStatistics statistics = headStatistics(weights);
    for (const auto measure : {&HeadStatistics::entropy, &HeadStatistics::previousToken,
                               &HeadStatistics::self, &HeadStatistics::firstToken})
        CHECK(digest.statistics.*measure == Approx(statistics.*measure).margin(1e-5));
    CHECK(digest.hiddenShare == Approx(hiddenShare(weights, shown, tokensIn(shown))).margin(1e-5));
}

/// The bundled Tiny GPT, allowed a longer text.
void copyLongerTinyGpt(const QString& to) {
    for (const QFileInfo& file : QDir(*modelFolder("tiny-gpt")).entryInfoList(QDir::Files)) {
        QFile source(file.filePath());
        QFile copy(to + '/' + file.fileName());
        REQUIRE((source.open(QIODevice::ReadOnly) && copy.open(QIODevice::WriteOnly)));
        QByteArray bytes = source.readAll();
        if (file.fileName() == "config.json")
            bytes.replace("\"max_position_embeddings\": 128", "\"max_position_embeddings\": 512");
        copy.write(bytes);
    }
}

} // namespace

TEST_CASE("Digests that grow with a text equal those of its whole matrices", "[appending]") {
    const ModelPtr model =
        loadModel(GENERATE("tests/fixtures/families/gpt2", "tests/fixtures/families/gemma3"));
    const int seed = GENERATE(range(0, 8));
    CAPTURE(model->info().name, seed);
    std::mt19937 random(seed);
    const bool mirrored = (seed & 1) != 0;
    const bool hides = (seed & 2) != 0;
    const bool merges = (seed & 4) != 0;
    constexpr int side = 5;

    std::vector<int> ids{5, 6, 7, 8, 9, 10, 11};
    std::vector<std::pair<TracePtr, HeadDigests>> kept;
    int reusing = 0;
    for (int edit = 0; edit < 25; ++edit) {
        ids.resize(std::clamp<std::size_t>(ids.size() - random() % 3, 5, 20));
        for (auto added = random() % 5; added > 0; --added)
            ids.push_back(5 + static_cast<int>(random() % 20));
        // Whether a token is shown or begins a word depends on the next, as a change at the end may.
        Groups shown{{0}};
        for (int index = 1; index < std::ssize(ids); ++index) {
            const int next = ids[(index + 1) % ids.size()];
            if (merges && next % 3 == 0)
                shown.last() << index;
            else if (!hides || next % 4 != 0)
                shown << QList{index};
        }
        const TracePtr trace = model->run({.sourceIds = ids});
        const HeadDigests digests = growingDigests(trace, shown, side, mirrored, {});
        kept.emplace_back(trace, digests);
        reusing += rowsDigestedFor(digests) < std::ssize(ids) ? 1 : 0;
        for (const HeadDigest& digest : *digests)
            checkDigest(digest, *trace, shown, side, mirrored);
    }
    CHECK(reusing >= 15);
}

TEST_CASE("Adding a word in Explore computes only the last rows", "[appending]") {
    const QTemporaryDir folder;
    copyLongerTinyGpt(folder.path());
    Scene scene = viewAt("heatmap");
    scene.setModel(folder.path());
    scene.setText(QString("The cat saw the dog. ").repeated(50).trimmed());
    const bool causal = GENERATE(true, false);
    scene.whatIf.masking = causal ? Masking::Causal : Masking::None;
    const Slide before = onScreen(scene);
    const auto tokens = std::ssize(before.traces.at(0)->queries(Kind::Decoder));
    REQUIRE(tokens > 250); // More than a thumbnail has cells.

    scene.setText(scene.text + " Then");
    const TracePtr trace = onScreen(scene).traces.at(0);
    CHECK(dynamic_cast<const ModelTrace&>(*trace).record().tape.reusedRows == (causal ? tokens : 0));
    CHECK(onlyGrows(*trace, Kind::Decoder) == causal);
    if (causal)
        CHECK(rowsDigestedFor(digestsOf(Page(scene, {}, {}, {}), trace, Kind::Decoder)) < 5);
}
