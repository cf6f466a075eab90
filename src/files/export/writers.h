/** The kinds of export. Each writes the job's path, and whatever goes with it. */
#ifndef KARST_FILES_EXPORT_WRITERS_H
#define KARST_FILES_EXPORT_WRITERS_H

#include "files/export/job.h"

karst_status karst_export_meshes(karst_export_job *job);
karst_status karst_export_heightmap(karst_export_job *job);
karst_status karst_export_image(karst_export_job *job);
karst_status karst_export_for_ignifx(karst_export_job *job);
karst_status karst_export_for_unity(karst_export_job *job);
karst_status karst_export_for_unreal(karst_export_job *job);
karst_status karst_export_for_godot(karst_export_job *job);

#endif
