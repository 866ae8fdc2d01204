/* The standard facts: named numbers through which any model meets any criterion. A fact that is unknown is left out. */
#ifndef FOLDWISE_ABI_FACTS_H
#define FOLDWISE_ABI_FACTS_H

/* Reported by models. */

/* Coefficients, with the intercept and without the noise variance; of a smoother, the trace of its hat matrix. */
#define FW_FACT_EFFECTIVE_PARAMETERS "effective_parameters"
/* What a likelihood criterion counts: the effective parameters, plus 1 for an estimated noise variance. */
#define FW_FACT_PARAMETERS "parameters"
/* Natural logarithm at the fitted parameters, summed over the rows, with every constant and no penalty. */
#define FW_FACT_LOG_LIKELIHOOD "log_likelihood"
/* Natural logarithm of the marginal likelihood, under a proper prior. */
#define FW_FACT_LOG_EVIDENCE "log_evidence"
/* trace(H^-1 V): H is minus the Hessian of the log-likelihood, V the summed outer products of the rows' gradients. */
#define FW_FACT_TAKEUCHI_TRACE "takeuchi_trace"
/* For two classes coded 0 and 1: the covariance between a training row's target and the label that the fit gives that
 * row, over fresh targets at the same inputs, summed over the rows. */
#define FW_FACT_LABEL_COVARIANCE "label_covariance"
/* The variance of the Gaussian that the model puts around a prediction. */
#define FW_FACT_NOISE_VARIANCE "noise_variance"
/* Of the set of functions that the fit chose from; may be infinite. For numbers, of their level sets. */
#define FW_FACT_VC_DIMENSION "vc_dimension"
/* The size of that set, if it is finite and was fixed before the rows were seen. */
#define FW_FACT_HYPOTHESES "hypotheses"

/* Added by the host. */

#define FW_FACT_ROWS "rows"
/* Under the study's loss. */
#define FW_FACT_TRAINING_ERROR "training_error"
/* The range of that loss. */
#define FW_FACT_LOSS_LOW "loss_low"
#define FW_FACT_LOSS_HIGH "loss_high"

#endif
