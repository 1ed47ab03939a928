#pragma once

// The small files of a language pack.

#include <QJsonObject>

#include <array>

namespace attnlab {

/// Every pack is read at each start.
constexpr int maxPackFileBytes = 4 << 20;

/// As readJsonFile, within that limit.
QJsonObject readPackJson(const QString& path);

/// BLEU on the same test sentences, joined one, two or more at a time.
struct QualityByLength {
    static constexpr int mostJoined = 4;

    std::array<float, mostJoined> withoutAttention{};
    std::array<float, mostJoined> withAttention{};
    int sentences = 0;
};

/// Throws an Error that names the file.
QualityByLength readQualityByLength(const QString& path);

} // namespace attnlab
