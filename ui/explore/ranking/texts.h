#pragma once

#include "ui/scene/scene.h"

#include <QStringList>

#include <string>

namespace attnlab::explore {

/// A file of texts as a scene holds it: whole, so that a lecture needs no path.
struct RankedTexts {
    QString name;
    QStringList lines;
    QList<int> numbers; ///< Of each in its file, from 1. Blank lines are left out.

    static RankedTexts in(const Scene& scene);
};

/// Reads the file now, which may throw an Error, and returns the edit that ranks heads over its lines.
Edit rankOverFile(const QString& path, const std::string& encoding = {});

} // namespace attnlab::explore
