#pragma once
#define LANES 10
