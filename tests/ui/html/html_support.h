#pragma once

#include "tests/ui/support/scenes.h"
#include "ui/export/html/slide_states.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab::test {

inline Slide drawnForPage(const Scene& scene, bool narrow) {
    return buildSlide(scene, {.size = {narrow ? 560.0 : 1280.0, 720}});
}

/// A slide's data, read as the page's script reads it.
struct Unpacked {
    explicit Unpacked(const QByteArray& data)
        : pieces(qUncompress(QByteArray("\0\1\0\0", 4) + QByteArray::fromBase64(data)).split('\n')),
          states(QJsonDocument::fromJson(pieces.last()).object()) {}

    QJsonObject object(int piece) const { return QJsonDocument::fromJson(pieces.at(piece)).object(); }

    QList<int> numbersIn(const QString& stops, const char* list) const {
        const QJsonArray runs = states[stops]["wide"][list].toArray();
        QList<int> numbers;
        for (int run = 0; run < runs.size(); run += 2)
            for (int i = 0; i < runs[run + 1].toInt(); ++i)
                numbers << runs[run].toInt() + i;
        return numbers;
    }

    QList<QJsonObject> blocksIn(const QString& stops) const {
        QList<QJsonObject> blocks;
        for (const int grid : numbersIn(stops, "grids"))
            blocks << object(object(grid)["block"].toInt());
        return blocks;
    }

    const QByteArrayList pieces;
    const QJsonObject states;
};

} // namespace attnlab::test
