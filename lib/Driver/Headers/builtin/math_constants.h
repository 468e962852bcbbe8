#pragma once

#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_INF __builtin_inf()
#define CUDART_NAN __builtin_nan("")
#define CUDART_PI M_PI
#define CUDART_PI_F ((float)M_PI)
#define CUDART_SQRT_HALF_F ((float)M_SQRT1_2)
#define CUDART_MAX_NORMAL_F __FLT_MAX__
