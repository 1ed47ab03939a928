#include "ui/lessons/seq2seq/samples.h"

namespace attnlab::lessons::seq2seq {
namespace {

std::vector<Sample> samplesNamed(const LanguagePack& pack, const QString& name) {
    std::vector<Sample> samples;
    for (const QStringList& row : pack.exampleRows(name, 1, 2))
        samples.push_back({row[0], row[1], row.value(2), row.value(3)});
    return samples;
}

} // namespace

std::vector<Sample> samplesByLength(const LanguagePack& pack) {
    return samplesNamed(pack, "seq2seq/bottleneck");
}

Sample twoClauses(const LanguagePack& pack) {
    return samplesNamed(pack, "attention/compare").front();
}

} // namespace attnlab::lessons::seq2seq
