export { listenerGuide } from './guide.ts';
export { nginxTcp } from './nginx.ts';
export { listenerPath } from './path/draw.ts';
export { tcpRoutes, tlsRoutes } from './routes.ts';
