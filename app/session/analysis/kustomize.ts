// Loaded once the files hold a kustomization.
export { findUnlistedFiles, renderKustomization as kustomize } from '@slipway/core/engine';
