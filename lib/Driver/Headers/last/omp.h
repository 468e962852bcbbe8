// GCC keeps its omp.h where Clang does not look.
#pragma once

extern "C" {
int omp_get_thread_num();
int omp_get_num_threads();
int omp_get_max_threads();
int omp_get_num_procs();
void omp_set_num_threads(int);
void omp_set_dynamic(int);
double omp_get_wtime();
int omp_in_parallel();

struct omp_lock_t {
  int state;
};
void omp_init_lock(omp_lock_t *), omp_destroy_lock(omp_lock_t *),
    omp_set_lock(omp_lock_t *), omp_unset_lock(omp_lock_t *);
}
