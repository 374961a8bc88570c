/** Whether a request got an error's status or no answer. One that the page gave up has not failed. @param {any} request */
function hasFailed(request) {
  const failure = request.failure();
  return (request.existingResponse()?.status() ?? 0) >= 400 || (!!failure && !/ABORTED/.test(failure.errorText));
}
