// The game's materials. Each is a GLSL program that is compiled the first time it is asked for.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

enum material { GROUND, WATER, FIRE, GLASS, MATERIAL_COUNT };

extern const char *const material_names[MATERIAL_COUNT];

GLuint load_material(enum material material);
void draw_object(GLuint program, float seconds);
