#pragma once

// The steps that differ from the release on purpose are listed in fixtures/redrawn/. AddsControls also allows
// wider ranges, more choices and other labels; OtherNumbers, other defaults. None may drop a control or point
// a pin at another model.

#include "tests/ui/lectures/samples.h"

#include <QDir>

namespace attnlab::test {

enum Change { AddsControls = 1, OtherNumbers = 2 };

struct Redrawn {
    QString id;
    int changes;
    QString reason;
};

inline const std::vector<Redrawn>& redrawnSteps() {
    static const std::vector<Redrawn> steps = [] {
        std::vector<Redrawn> listed;
        for (const QFileInfo& file : QDir("tests/ui/lectures/fixtures/redrawn").entryInfoList(QDir::Files))
            for (const QString& line : QString(bytesOfFile(file.filePath())).split('\n', Qt::SkipEmptyParts))
                if (const QStringList cells = line.split('\t'); !line.startsWith('#'))
                    listed.push_back({cells[0],
                                      (cells.value(1).contains("AddsControls") ? AddsControls : 0) |
                                          (cells.value(1).contains("OtherNumbers") ? OtherNumbers : 0),
                                      cells.value(2)});
        return listed;
    }();
    return steps;
}

inline bool mayChange(const QString& id, Change change) {
    return std::ranges::any_of(redrawnSteps(),
                               [&](const Redrawn& step) { return step.id == id && (step.changes & change); });
}

} // namespace attnlab::test
