#include "ui/lessons/embeddings/word_vectors.h"

#include "core/formats/arrays/encoding.h"
#include "core/io/files.h"
#include "core/io/safetensors.h"
#include "core/math/tensor.h"
#include "core/text/words.h"
#include "ui/figures/parts/text.h"
#include "ui/library/library.h"
#include "ui/library/pack_files.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QtEndian>

namespace attnlab::lessons::embeddings {

WordVectors::WordVectors(const LanguagePack& pack) : language(pack.source) {
    const QString& stem = pack.vectors;
    constexpr int mostWords = 1 << 16; // The table of neighbours has 16 bits for one.
    constexpr int narrowest = 3, widest = 4096;
    const std::string list = readFile(toPath(stem + ".words"), maxPackFileBytes);
    words = asText(decodedText(list)).simplified().split(' ');
    const StoredTensors file = readSafetensors(toPath(stem + ".safetensors"));
    const auto require = [&](bool sound) {
        if (!sound)
            throw Error("The word vectors in %1 are damaged.", stem + ".safetensors");
    };
    const auto matrixNamed = [&](const char* name, const char* type) {
        const auto found = file.find(name);
        require(found != file.end() && found->second.type == type && found->second.shape.size() == 2);
        return found->second;
    };
    const StoredTensor rows = matrixNamed("vectors", "F16");
    const StoredTensor pairs = matrixNamed("neighbours", "U16");
    require(rows.shape[0] == words.size() && pairs.shape[1] == 3);
    if (words.size() > mostWords || rows.shape[1] < narrowest || rows.shape[1] > widest)
        throw Error("%1 may hold at most %2 words, each with %3 to %4 numbers.", stem + ".safetensors",
                    mostWords, narrowest, widest);
    vectors = Tensor("vectors", rows.file, rows.bytes, NumberType::F16, static_cast<int>(rows.shape[0]),
                     static_cast<int>(rows.shape[1]))
                  .matrix();
    // The steps show their products as cosines.
    if (!((vectors.rowwise().norm().array() - 1).abs() < 0.01F).all())
        throw Error("Each word vector in %1 must have the length 1.", stem + ".safetensors");

    std::vector<quint16> numbers(pairs.bytes.size() / 2);
    qFromLittleEndian<quint16>(pairs.bytes.data(), std::ssize(numbers), numbers.data());
    std::vector<float> sums(words.size());
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        const Meeting meeting{numbers[i], numbers[i + 1], numbers[i + 2]};
        require(meeting.first <= meeting.second && meeting.second < words.size());
        meetings.push_back(meeting);
        sums[meeting.first] += static_cast<float>(meeting.count);
        if (meeting.second != meeting.first)
            sums[meeting.second] += static_cast<float>(meeting.count);
    }
    totals = Vector::Map(sums.data(), words.size());
}

std::size_t WordVectors::bytes() const {
    return bytesOf(words) + bytesOf(vectors) + bytesOf(meetings) + bytesOf(totals);
}

Vector WordVectors::neighbourCounts(int word) const {
    Vector counts = Vector::Zero(words.size());
    for (const Meeting& meeting : meetings)
        if (meeting.first == word || meeting.second == word)
            counts[meeting.first + meeting.second - word] = static_cast<float>(meeting.count);
    return counts;
}

QStringList WordVectors::labels(const std::vector<int>& indices) const {
    QStringList labels;
    for (const int index : indices)
        labels << words[index];
    return labels;
}

Table WordVectors::rowsOf(const std::vector<int>& indices) const {
    Table rows{vectors(indices, Eigen::all), labels(indices)};
    rows.working = [names = rows.rowLabels, width = rows.columns()](int row, int column) {
        return i18n("Number %1 of the %2 that were learned for %3, from counts of its neighbours", column + 1,
                    width, inQuotes(names[row]));
    };
    return rows;
}

std::shared_ptr<const WordVectors> wordVectors(Page& page) {
    const LanguagePack& pack = page.pack();
    const auto held =
        remembered(attnlab::keyOf(pack.pair), [&] { return std::make_shared<const WordVectors>(pack); });
    page.addFootnote(i18n("Word vectors trained on Tatoeba, separately from the translator"));
    page.addFootnote(i18n("a fixed example"));
    return held;
}

QString exampleWords(const Page& page, const WordVectors& known, const QString& name, int fewest,
                     int column) {
    const QString words = page.pack().exampleRow(name, column + 1)[column];
    page.pack().requireOfExample(name, std::ssize(knownWords(known, words)) >= fewest);
    return words;
}

QString cosineWorking(const WordVectors& known, const Matrix& unitRows, int first, int second) {
    QStringList terms;
    for (const int column : {0, 1, 2})
        terms << QString("(%1 × %2)")
                     .arg(formatNumber(unitRows(first, column), 2),
                          formatNumber(unitRows(second, column), 2));
    return QString("%1 · %2 = %3 + … = %4")
        .arg(known.words[first], known.words[second], terms.join(" + "),
             formatNumber(unitRows.row(first).dot(unitRows.row(second)), 2));
}

std::vector<int> knownWords(const WordVectors& known, const QString& text, QStringList* unknown) {
    constexpr int longestText = 400;
    std::vector<int> found;
    for (const std::string& piece :
         splitWords(text.left(longestText).toStdString(), known.language.toStdString())) {
        const QString word = asText(piece);
        const auto index = static_cast<int>(known.words.indexOf(word));
        if (index < 0 && unknown != nullptr && !word[0].isPunct())
            *unknown << inQuotes(word);
        if (index >= 0 && std::ranges::find(found, index) == found.end())
            found.push_back(index);
    }
    return found;
}

std::vector<int> chooseWords(Page& page, const WordVectors& known, const TextField& field,
                             const QString& initial, int fewest, int most) {
    QStringList unknown;
    // Each language keeps its own words.
    std::vector<int> chosen = knownWords(known, page.control(field.at(known.language), initial), &unknown);
    unknown.removeDuplicates();
    if (!unknown.isEmpty())
        page.addNotice({i18n("There is no vector for %1. This table has only the %2 commonest tokens.",
                             unknown.mid(0, 5).join(' '), known.words.size())});
    else if (std::ssize(chosen) > most)
        page.addNotice({i18n("Too many words for this figure: it shows the first %1.", most)});
    for (const int spare : knownWords(known, initial))
        if (std::ssize(chosen) < fewest && std::ranges::find(chosen, spare) == chosen.end())
            chosen.push_back(spare);
    chosen.resize(std::min<std::size_t>(chosen.size(), most));
    return chosen;
}

} // namespace attnlab::lessons::embeddings
