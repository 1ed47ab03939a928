#pragma once

#include "tests/ui/support/program.h"
#include "ui/course/lecture_file.h"
#include "ui/course/travel.h"
#include "ui/words/resources.h"

#include <QDir>

namespace attnlab::test::travelling {

/// A checkpoint in a folder of the lecturer's, which can be left behind.
struct Home {
    Home() {
        QDir().mkpath(model);
        std::filesystem::copy("tests/fixtures/families/gpt2", toPath(model));
    }

    Scene scene(const QString& step) const {
        Scene scene = sceneAt(step, "the cat sat", "en-fr");
        scene.model = model;
        return scene;
    }

    /// Saves the lecture with its figures, and opens it where the checkpoint is not.
    Lecture carry(const Lecture& lecture) const {
        writeLecture(travel::withFigures(lecture, travel::drawFigures(lecture)), path);
        leaveModelBehind();
        return readLecture(path);
    }
    void leaveModelBehind() const { REQUIRE(QDir(model).removeRecursively()); }

    Scratch folder;
    QString model = folder.filePath("private/tuned");
    QString path = folder.filePath("talk.attnlab");
};

} // namespace attnlab::test::travelling
